## Published

published = Gepubliceerd
meeting = Vergadering
upcoming = Komt nog
meetings = Vergaderingen
loose = Zonder vergadering
loose-intro = Dit hoort bij geen enkele gepubliceerde vergadering, zoals een ingekomen stuk of een stuk waarvan de vergadering ontbreekt.
loose-empty = Alles wat is gepubliceerd, hoort bij een vergadering.
meetings-empty = Deze feed heeft geen vergaderingen. Kijk bij “Zonder vergadering” wat er wel in staat.
gremium = Gremium
unknown-gremium = Een gremium dat niet in deze kopie staat
meetings-count = { $n ->
    [one] { $n } vergadering
   *[other] { $n } vergaderingen
}
items-count = { $n ->
    [one] { $n } agendapunt
   *[other] { $n } agendapunten
}
documents-count = { $n ->
    [one] { $n } document
   *[other] { $n } documenten
}
sessions-count = { $n ->
    [one] { $n } deelvergadering
   *[other] { $n } deelvergaderingen
}
things-count = { $n ->
    [one] { $n } item
   *[other] { $n } items
}
agenda = Agenda
sessions = Deelvergaderingen
part-of = Onderdeel van
agenda-items = Agendapunten
documents = Documenten
title-label = Titel
id-label = Kenmerk
organisation-code = Organisatiecode
location = Locatie
undated = Zonder datum
contents = Inhoud
in-meeting = bij
presence-missing = Ontbreekt
presence-retracted = Ingetrokken
presence-withheld = Ingetrokken, maar nog in deze feed
presence-disappeared = Verdwenen zonder intrekking
presence-elsewhere = Van een andere organisatie
parts-missing = { $n ->
    [one] { $n } ontbreekt
   *[other] { $n } ontbreken
}
parts-retracted = { $n } ingetrokken
meeting-whole = Alles waarnaar deze vergadering verwijst, staat in de feed
meeting-rest-whole = Verder ontbreekt er niets waarnaar wordt verwezen
meeting-lacks = { $n ->
    [one] Eén onderdeel ontbreekt in de feed
   *[other] { $n } onderdelen ontbreken in de feed
}
meeting-retracted = { $n ->
    [one] Eén onderdeel is ingetrokken
   *[other] { $n } onderdelen zijn ingetrokken
}
meeting-elsewhere = { $n ->
    [one] Eén onderdeel is van een andere organisatie en niet gecontroleerd
   *[other] { $n } onderdelen zijn van een andere organisatie en niet gecontroleerd
}
meeting-empty = Deze vergadering heeft in de feed geen agenda en geen documenten
meeting-provisional = Of alles er is, blijkt als de feed is uitgelezen
meeting-limit = Een stuk dat nooit in de feed heeft gestaan, of eruit is gewist voordat u deze feed opende, is hier niet te zien. Vergelijk daarvoor met uw eigen agenda.
meeting-unknown = Deze vergadering staat niet in uw kopie. Kies er een uit de lijst.
meeting-documents = Bij de hele vergadering
closed-session = Besloten
back-to-meetings = Terug naar de vergaderingen
see-meetings = Bekijk de vergaderingen
print = Afdrukken
is-it-gone = Is het overal weg?
link-to = { $kind } van { $title }

## Search

find = Zoeken
find-label = Zoek in deze feed
find-placeholder = Zoek op titel, datum, kenmerk of link
find-results = Zoekresultaten
find-hint = Typ hierboven woorden uit een titel, een datum zoals 14-1-2026 of 14 januari, of een kenmerk. U kunt ook een link uit uw raadsinformatiesysteem plakken.
found-count = { $n ->
    [one] { $n } resultaat
   *[other] { $n } resultaten
}
found-nothing = Niets gevonden. Er is gezocht in titels, niet in de tekst van documenten. Een ingetrokken stuk vindt u alleen met zijn kenmerk of link.
found-nothing-of = Niets gevonden van { $name }. Er is gezocht in titels, niet in de tekst van documenten. Kies alle organisaties om de hele feed te doorzoeken.
found-no-link = Deze link komt in uw kopie niet voor. Is het stuk gewist voordat u deze feed opende, dan kent uw kopie de link niet: zoek dan op het kenmerk.

## Changes

changes = Wijzigingen
since-date = Sinds
since-week = Afgelopen week
since-visit = Nog niet gezien
changes-since-date = Wat is er veranderd sinds { $date }?
changes-since-visit = Wat is er veranderd sinds u voor het laatst keek, op { $moment }?
changes-since-opened = Wat is er veranderd sinds u dit voor het eerst opende, op { $moment }?
mark-seen = Markeer deze als gezien
unseen-stays = Wat hier stond toen u de lijst opende, telt als gezien en verdwijnt er na een half uur uit.
changes-empty = In deze periode is niets veranderd.
changes-empty-stale = Let op: de feed loopt achter of is onvolledig, dus er kan meer zijn gebeurd.
change-label = Wijziging
change-new = Nieuw
change-new-or-changed = Nieuw of gewijzigd
changed-fields = Gewijzigde velden
changed-unknown = De vorige versie is er niet meer.
field-description = Omschrijving
field-start = Aanvang
field-planned-start = Geplande aanvang
field-end = Einde
field-planned-end = Gepland einde
field-modified = Laatst gewijzigd
field-heading = Tussenkop
field-handled = Behandeld
field-formality = Hamerstuk
field-file-content = Inhoud van het bestand

## How current an organisation is

is-it-current = Is de informatie actueel?
sentence-current = { $name } is actueel: bijgewerkt tot { $moment }, { $route }.
sentence-facts = Actueel tot { $moment }; de informatie komt { $route }.
sentence-route = De informatie komt { $route }.
sentence-quiet = Sinds { $date } is er niets gepubliceerd.
sentence-stale = { $name } loopt achter sinds { $moment }; de informatie komt { $route }.
sentence-unknown = Van { $name } is onbekend hoe actueel de informatie is; die komt { $route }.
sentence-discontinued = { $name } is opgeheven, dus er komt niets meer bij.
standing-incomplete = Onvolledig
standing-not-arriving = Er komt niets binnen
standing-not-imported = Niet ingelezen
standing-failing = Inlezen mislukt
import-failing = Het inlezen door de aggregator mislukt.
import-never = De aggregator heeft haar nog nooit ingelezen.
import-not-implemented = De aggregator noemt deze organisatie, maar leest haar nog niet in.
import-not-implemented-advice = Vraag de beheerder van de aggregator haar toe te voegen. Gebruik tot dan het eigen portaal van de organisatie.
import-supplier-fails = Dat geldt voor alle organisaties van deze leverancier.
import-reason = Zijn reden: “{ $words }”
import-lacks = Er ontbreken { $missing } van de { $total } stukken die de leverancier heeft.
succeeded-by = Zij is opgevolgd door { $name }.
open-successor = Open { $name }
title-cancelled = { $title } (geannuleerd)
arrives-by-feed = via de feed van { $host }
arrives-by-supplier = via leverancier { $name }
arrives-otherwise = waarschijnlijk via de leverancier
arrives-directly = rechtstreeks van de organisatie
arrives-unknown = langs een onbekende route

## Exports

download-resources = Download wat nu is gepubliceerd
download-list = Download deze lijst
download-missing = Download wat is verdwenen
download-agenda = Download de agenda
download-counts = Download de aantallen
download-fields = Download de velden
download-rules = Download alle regels
export-progress = { $done } van { $total } regels
export-note = Een latere intrekking bereikt een gedownload bestand niet.
export-too-long = Een Excel-bestand kan hier hooguit { $n } regels hebben.
export-too-long-advice = Filter de lijst, kies CSV, of gebruik de opdrachtregel.
export-unsettled = Tijdens het downloaden werd steeds weer iets ingetrokken.
export-unsettled-advice = Pauzeer het lezen van de feed en probeer het opnieuw.
export-failed = Het bestand kon niet worden gemaakt.
export-failed-advice = Laad de pagina opnieuw, of kies CSV.
