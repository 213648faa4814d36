## Frame

skip-to-content = Naar de inhoud
main-menu = Hoofdmenu
start = Start
help = Hulp
footer = ORI Inspector { $version }. Kopieën blijven op dit apparaat; over uw gebruik wordt niets verstuurd. Tijden zijn Nederlandse tijd.
download-log = Diagnostisch logboek downloaden
download-log-detail = Voor bij een storing: de verzoeken van dit tabblad, zonder inhoud van feeds.
worker-crashed = ORI Inspector is vastgelopen.
view-not-loaded = Dit deel van ORI Inspector kon niet worden geladen.
new-release = Er is een nieuwe versie van ORI Inspector.
reload-advice = Laad de pagina opnieuw. Wat al is gelezen, blijft bewaard.
storage-cleared = De opslag van de browser is gewist, en daarmee ook uw kopieën.
storage-cleared-advice = Laad de pagina opnieuw om de feed opnieuw te lezen. Wat alleen de oude kopie had gezien, is verloren.
reload = Pagina opnieuw laden
loading = Even geduld…
copy-text = Kopiëren
copied = Gekopieerd
copy-failed = Kopiëren mislukt
cancel = Annuleren
all = Alle
yes = ja
no = nee
back = Terug
previous = Vorige
next = Volgende
page-of = Pagina { $page } van { $pages }
not-given = niet opgegeven
not-read = niet gelezen
not-yet-known = Nog niet bekend
the-whole = Het geheel
feeds = Feeds
feed = Feed
overview = Overzicht
summary = Samenvatting
meetings-and-documents = Vergaderingen en stukken
organisations = Organisaties
all-organisations = Alle organisaties
organisation = Organisatie
log = Logboek
retractions = Intrekkingen
checks = Controles
technical = Technisch
views-of-feed = Onderdelen van deze feed

## Feeds

start-title = Wat publiceert de raad, en is het actueel?
start-lead = Zie wat een gemeente, provincie of waterschap van haar vergaderingen publiceert, hoe actueel dat is en wat er is ingetrokken.
address-label = Naam, website of adres
address-hint = De naam of code van een gemeente, provincie of waterschap, de website, of een link naar een feed.
inspect = Bekijken
quick-start = Snel starten: alleen de huidige stand, zonder eerdere intrekkingen
name-matches = Organisaties met deze naam
via = via { $host }
search-national = Zoek “{ $name }” bij OpenBesluitvorming
search-national-detail = De landelijke verzameling van raadsinformatie. Die wordt pas benaderd als u dit kiest.
national-needs-relay = Vanaf deze site mag een browser OpenBesluitvorming niet lezen. Gebruik de desktop-app, of vraag uw beheerder de site te draaien met “ori-inspector serve”.
national-blocked = OpenBesluitvorming antwoordt, maar de browser mag dat niet lezen.
no-address-at-hand = Geen adres bij de hand?
try-example = Probeer het voorbeeld
try-example-detail = Acht verzonnen organisaties met vergaderingen, stukken en intrekkingen. Werkt ook zonder internet.
open-national = Open OpenBesluitvorming
open-national-detail = De landelijke aggregator, met echte gegevens van ruim 300 bronnen.
open-national-needs = Daarvoor is de desktop-app of een site met relay nodig.
your-feeds = Uw feeds
your-organisations = Uw organisaties
more-to-try = Meer proberen
no-feeds-yet = U hebt nog geen feeds. Vul hierboven een naam of adres in, of probeer het voorbeeld.
our-copy = Uw kopie
live-resources = Nu gepubliceerd
unreadable-copy = de onleesbare feed
storage-persistent = Uw kopieën nemen met de bestanden van de site { $size } in op dit apparaat, en blijven bewaard tot u ze verwijdert.
storage-evictable = Uw kopieën nemen met de bestanden van de site { $size } in op dit apparaat. De browser mag ze wissen als de ruimte opraakt.
remove = Verwijderen
remove-copy-of = Verwijderen: de kopie van { $name }
remove-question = De kopie van { $name } verwijderen?
remove-consequence = De feed zelf verandert niet. Wat deze kopie heeft gezien en de feed niet meer bewaart, zoals wanneer een definitief gewist stuk verscheen, is daarna niet meer terug te halen.
remove-also = { $n ->
    [one] De kopie die bij het natrekken van intrekkingen is gemaakt en die u nooit hebt geopend, gaat mee.
   *[other] De { $n } kopieën die bij het natrekken van intrekkingen zijn gemaakt en die u nooit hebt geopend, gaan mee.
}
remove-open-cases = { $n ->
    [one] U verliest ook een zaak die nog niet is gesloten, met het bewijs.
   *[other] U verliest ook { $n } zaken die nog niet zijn gesloten, met het bewijs.
} Maak eerst een back-up als u dat wilt bewaren.
remove-confirm = Kopie verwijderen
fictional = Verzonnen voorbeeld
one-organisation = Eén organisatie

## Finding a feed

search-title = Organisatie of feed zoeken
which-organisation = Welke organisatie bedoelt u?
searching = Bezig met zoeken…
steps-tried = Geprobeerde adressen
step-found = Servicedocument gevonden
step-redirected = Servicedocument gevonden, doorverwezen naar { $address }
step-refers = { $n ->
    [one] Verwijst naar één adres
   *[other] Verwijst naar { $n } adressen
}
step-absent = Bestaat niet (HTTP { $status })
step-web-page = Een webpagina, geen feed
step-other = Geen servicedocument
several-feeds = Dit adres leidt naar meerdere feeds. Welke bedoelt u?
try-again = Opnieuw proberen
unknown-organisation = Deze feed heeft geen organisatie “{ $code }”.
unknown-organisation-advice = Controleer de spelling, of open de hele feed en kies de organisatie uit de lijst.
ambiguous-organisation = Meer dan één organisatie heet “{ $name }”.
ambiguous-organisation-advice = Kies een van deze.
open-whole-feed = Open de hele feed

## How a copy stands

activity-idle = Bewaarde kopie
activity-unfinished = Nog niet uitgelezen
activity-connecting = Verbinden…
activity-reading-feed = Bezig met lezen…
activity-reading-snapshot = Huidige stand lezen…
activity-erasing = Ingetrokken inhoud wissen…
activity-examining = Eerdere records aan nieuwe regels toetsen…
activity-up-to-date = Bijgewerkt
activity-repairing = Kopie herstellen…
activity-ended-early = De feed stopt te vroeg
activity-paused = Gepauzeerd
activity-waiting = Wacht op de feed
activity-waiting-for-you = Wacht op uw keuze
activity-stopped = Lezen is gestopt
progress = Voortgang
records-so-far = { $n ->
    [one] { $n } record gelezen
   *[other] { $n } records gelezen
}
time-left = nog ongeveer { $duration }
last-checked = Laatst gelezen:
nothing-read-yet = Nog niets gelezen
via-relay = via de relay
read-elsewhere = in een ander tabblad
pause = Pauzeren
resume = Hervatten
try-now = Nu proberen
retry-in = Volgende poging over { $duration }.
copy-intact = Uw kopie is onveranderd.
large-feed = Dit is een grote feed. U kunt alvast rondkijken, of een kortere weg nemen.
pick-one-organisation = Eén organisatie kiezen
skip-to-snapshot = Alleen de huidige stand lezen
read-everything = Toch alles lezen
read-history = Ook de geschiedenis lezen
provisional = Voorlopig: de feed is nog niet helemaal gelezen. Wat u hier ziet kan later zijn gewijzigd of ingetrokken.
unseen-limited-history = Deze feed bewaart niet zijn hele geschiedenis.
unseen-quick-start = Deze kopie is begonnen bij de huidige stand.
unseen-cursor-expired = Op { $moment } was de leespositie verlopen, en de kopie kon niet alles lezen wat daarna kwam.
unseen-numbers = Wijzigingen en intrekkingen met de nummers { $numbers } zijn daardoor niet gezien.
doubted = { $n ->
    [one] Eén item ontbreekt ineens in de huidige stand van de feed.
   *[other] { $n } items ontbreken ineens in de huidige stand van de feed.
}
doubted-advice = Dat kan een storing zijn. Ze blijven in uw kopie tot de feed het een uur later bevestigt, of tot u dat doet.
confirm-doubted = Ze zijn echt weg: wis ze
see-which = Bekijk welke
freshness-not-given = Niet opgegeven
all-current = { $total ->
    [one] Actueel
   *[other] Alle { $total } actueel
}
some-current = { $current } van { $total } actueel, de rest onbekend
some-stale = { $stale ->
    [one] { $stale } van { $total } loopt achter
   *[other] { $stale } van { $total } lopen achter
}

## Overview

what-it-holds = Wat staat erin?
live-count = { $n ->
    [one] { $n } item gepubliceerd
   *[other] { $n } items gepubliceerd
}
what-was-retracted = Wat is ingetrokken?
retractions-count = { $n ->
    [one] { $n } intrekking
   *[other] { $n } intrekkingen
}
also-disappeared = { $n ->
    [one] Daarnaast is één item verdwenen zonder intrekking.
   *[other] Daarnaast zijn { $n } items verdwenen zonder intrekking.
}
see-retractions = Bekijk wat is ingetrokken
this-copy = Uw kopie
head-label = Head
position-label = Positie
lag-label = Achterstand
left-to-read = Nog te lezen
position-detail = Head is het hoogste nummer in de feed, positie is tot waar uw kopie heeft gelezen. Beide zijn van de laatste controle.
records-held = Records
cursor = Cursor
your-cursor = Hoe ver loopt uw eigen systeem achter?
cursor-label = Plak de cursor
measure = Meten
cursor-lag = Achterstand van deze cursor: { $lag }.
cursor-next = Het eerstvolgende record is #{ $number }.
cursor-refused = De feed kent deze cursor niet, of niet meer.
cursor-refused-advice = Controleer of hij compleet is en bij deze feed hoort. Is hij verlopen, dan moet dat systeem opnieuw beginnen bij de snapshot.
how-found = Zo is deze feed gevonden
about-feed = Over deze feed
role-label = Rol
role-bronhouder-detail = Bronhouder: publiceert eigen informatie
role-aggregator-detail = Aggregator: publiceert informatie van anderen opnieuw
types = Soorten
history = Geschiedenis
history-from = Vanaf { $date }
history-limited = Beperkt door de bewaartermijn
history-whole = Geen beperking opgegeven
retention = Bewaartermijn
licence = Licentie
contact = Contact
service-document = Servicedocument
snapshot = Snapshot
stream = Stream
read-at = Opgehaald
service-raw = Het servicedocument als JSON
service-problems = Het servicedocument wijkt af van het contract

## Organisations

organisations-intro = “Actueel tot” is wat de feed zelf opgeeft. Een oud laatste record bij een actuele organisatie betekent alleen dat er sindsdien niets is gebeurd.
directory-intro = Elke bron heeft hier een eigen feed. Kies er een om de records te lezen.
find-organisation = Zoek op naam of code
organisations-count = { $n ->
    [one] { $n } organisatie
   *[other] { $n } organisaties
}
status = Status
current-up-to = Actueel tot
route = Herkomst
latest-record = Laatste record
none-seen = geen gezien
undeclared = staat niet in het servicedocument
open-alone = apart openen
open-alone-named = { $name } apart openen
route-unusable = Onbruikbaar adres
route-other = Niet genoemd
route-own = Publiceert zelf

## Log

type-label = Soort
operation = Bewerking
id-contains = Kenmerk (id) bevat
only-with-problems = Alleen met bevindingen
filters = Filters
clear-filters = Filters wissen
records-count = { $n ->
    [one] { $n } record
   *[other] { $n } records
}
show-newer = { $n ->
    [one] { $n } nieuw record: naar boven
   *[other] { $n } nieuwe records: naar boven
}
jump-label = Ga naar nummer
jump-hint = Een volgnummer, zoals 1204
jump = Ga
log-empty = Deze feed heeft nog geen records. Zodra er iets wordt gepubliceerd, verschijnt het hier vanzelf.
nothing-matches = Niets voldoet aan deze filters. Verruim of wis ze.
records-newest-first = Records, de nieuwste eerst
number-label = Nummer
record = Record
stored-at = In de feed sinds
op-edit = Gewijzigd
no-number = zonder nummer
no-key = Zonder bruikbaar kenmerk
untitled = Zonder titel
no-data = Zonder inhoud gepubliceerd
content-erased = Inhoud gewist

## Retractions

retractions-intro = Bij “verwijderd” bewaart de feed de oude versies in zijn geschiedenis. Bij “definitief gewist” moet hij ook die wissen.
reason-label = Reden
from-date = Van
to-date = Tot en met
id-or-link = Kenmerk (id) of link
what = Wat
when = Wanneer
numbers-removed = Gewist uit de geschiedenis
none-removed = niets
and-more = en nog { $n }
republished = Opnieuw gepubliceerd
retractions-empty = In het gelezen deel van deze feed is niets ingetrokken. Een nieuwe intrekking verschijnt hier vanzelf.
period-reversed = De einddatum ligt vóór de begindatum.
missing-title = Verdwenen zonder intrekking ({ $n })
missing-intro = Deze items stonden in uw kopie, maar niet meer in de huidige stand van de feed. Mogelijk zijn ze ingetrokken in een deel van de geschiedenis dat niet is gezien.
missing-doubted = nog in uw kopie, wacht op bevestiging
missing-erased = uit uw kopie gewist

## A record

back-to-log = Terug naar het logboek
back-to-retractions = Terug naar de intrekkingen
absent-number = Uw kopie heeft geen record #{ $number }
absent-record = Uw kopie heeft dit record niet
absent-redacted = Het is definitief gewist: de feed heeft het uit zijn geschiedenis gehaald.
absent-above-head = Bij de laatste controle was de feed nog niet bij dit nummer.
absent-not-read = Dit deel van de feed is niet gelezen, of nog niet.
absent-narrowed = Deze kopie bevat één organisatie. Het nummer hoort waarschijnlijk bij een andere.
absent-skipped = De feed sloeg dit nummer over, en tot nu toe noemt geen enkele intrekking het.
retraction-title = Intrekking: { $reason }
state-redact = Dit item is uit uw kopie gewist. De feed hoort de eerdere versies ook uit zijn eigen geschiedenis te hebben gewist.
state-delete = Dit item is uit uw kopie gewist. De feed mag de eerdere versies in zijn eigen geschiedenis bewaren.
state-retracted = Dit item is later ingetrokken, en de inhoud is uit uw kopie gewist.
state-republished = Dit item is ingetrokken en daarna opnieuw gepubliceerd.
state-superseded = Dit is een oudere versie.
state-disappeared = Dit item is zonder intrekking uit de feed verdwenen, en de inhoud is uit uw kopie gewist.
state-unclear = Dit record heeft geen bruikbaar kenmerk of geen bekende bewerking. Het is bewaard zoals het is gepubliceerd, en verandert niets.
see-retraction = Bekijk de intrekking
see-current = Bekijk de huidige versie
record-problems = Dit record wijkt af van het contract
details = Gegevens
explanation = Toelichting
date-label = Datum
web-page = Webpagina
file = Bestand
first-seen = Voor het eerst gezien
seen-in-feed = in de feed
seen-in-snapshot = in de snapshot
taken-from = Overgenomen van
key = Sleutel
as-published = Zoals gepubliceerd
bsn-masked = Wat een BSN of iemands contactgegevens kan zijn, is afgeschermd.
bsn-reveal = Toch tonen
fetch-yourself = Zelf ophalen
changed-since = Gewijzigd sinds { $number }
field = Veld
before = Was
after = Is nu
field-absent = ontbreekt
no-changes = De inhoud is gelijk.
versions = Versies
versions-partial = De { $shown } dichtstbijzijnde van { $total }.
kept-file = Adres van het bestand
kept-file-detail = Uw kopie bewaart nog het adres van het ingetrokken bestand (op { $hosts }), omdat zonder dat adres niet na te gaan is of het bestand zelf ook weg is.
forget-file = Adres ook wissen

## Findings

activity-checking = Controleren
check-now = Uitgebreid controleren
check-again = Opnieuw controleren
check-full = Volledig, zonder grens aan het aantal verzoeken
check-detail = Stuurt hooguit { $n } extra verzoeken naar de feed en naar de servers met zijn bestanden. Er wordt geen bestand gedownload.
take-away = Meenemen
download-report = Rapport (HTML)
download-report-json = Rapport (JSON)
letter = Brief aan de leverancier
letter-detail = De brief bevat de punten waar de leverancier of de aggregator iets aan kan doen, met voorbeelden.
letter-to = Contact volgens de feed:
letter-no-contact = De feed noemt geen contactadres.
letter-open = Openen in uw mailprogramma
letter-shortened = De hele brief past niet in een koppeling. Uw mailprogramma krijgt een korte versie; voeg het rapport als bijlage toe.
show-command = Opdracht die dit laat zien
see-all-in-log = Bekijk { $n ->
    [one] het record
   *[other] alle { $n } records
} in het logboek
see-findings = Bekijk de bevindingen
back-to-findings = Terug naar de bevindingen
only-with-rule = Alleen met bevinding { $rule }
start-afresh = Opnieuw lezen
start-afresh-detail = Lees de feed opnieuw. Wat tot nu toe is waargenomen blijft bewaard; de oude inhoud wordt gewist.
former-numbering = Oude nummering
check-file = Controleer een bewaarde pagina
check-file-detail = Kies een bestand met JSON of NDJSON uit een feed, of sleep het hierheen. Het verlaat dit apparaat niet.
choose-file = Kies een bestand
file-unreadable = Het bestand is niet te lezen. Opent het elders wel, laad dan deze pagina opnieuw.
one-file-only = Er kan één bestand tegelijk worden gecontroleerd.
check-file-offer = Toets JSON of NDJSON uit een feed, zonder server.
