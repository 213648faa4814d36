## The verdict

findings = Bevindingen
verdict-errors = Deze feed houdt zich op { $n } { $n ->
    [one] punt
   *[other] punten
} niet aan de afspraken.
verdict-leaks = Op { $n } { $n ->
    [one] punt
   *[other] punten
} is ingetrokken of persoonlijke inhoud mogelijk openbaar.
verdict-errors-in-file = Dit bestand houdt zich op { $n } { $n ->
    [one] punt
   *[other] punten
} niet aan de afspraken.
verdict-no-errors = Er zijn geen fouten gevonden
verdict-no-errors-so-far = In wat is gecontroleerd zijn geen fouten gevonden
verdict-warnings = { $clean }, maar { $n } { $n ->
    [one] punt vraagt
   *[other] punten vragen
} aandacht.
verdict-advice = { $clean }; { $n } { $n ->
    [one] punt is
   *[other] punten zijn
} een blik waard.
verdict-nothing-read = Er is nog niets gelezen om te beoordelen.
outcome-counts = Van de { $total } regels: { $failed } met bevindingen, { $passed } in orde, { $unchecked } niet gecontroleerd en { $void } niet van toepassing.
basis-records = Dit berust op { $n } { $n ->
    [one] record
   *[other] records
}.
basis-incomplete = De feed is niet tot het einde gelezen.
basis-organisation = Dit gaat alleen over organisatie { $code }.
basis-probing = De uitgebreide controle van { $moment } stuurde { $n } extra { $n ->
    [one] verzoek
   *[other] verzoeken
}.
basis-compared = Nieuw en opgelost gaan over de tijd sinds { $moment }.
checking = Controleren: { $n } extra { $n ->
    [one] verzoek
   *[other] verzoeken
} gestuurd

## A finding

level-error = Fout
leak = Lek
level-warning = Waarschuwing
level-advice = Advies
gravity-label = Ernst
tally-errors = { $n } { $n ->
    [one] fout
   *[other] fouten
}
tally-leaks = { $n } { $n ->
    [one] lek
   *[other] lekken
}; in totaal { $rest }
tally-warnings = { $n } { $n ->
    [one] waarschuwing
   *[other] waarschuwingen
}
tally-advice = { $n } { $n ->
    [one] advies
   *[other] adviezen
}
tally-none = Geen bevindingen
actor-griffie = De griffie
actor-supplier = De leverancier van het raadsinformatiesysteem
actor-aggregator = De aggregator
actor-publisher = Wie de feed beheert: de leverancier of de aggregator
finding-cases = { $n } { $n ->
    [one] geval
   *[other] gevallen
}
finding-cases-before = eerder { $n }
finding-unconfirmed = { $n } nog open en deze keer niet gecontroleerd
finding-unconfirmed-all = nog open, deze keer niet gecontroleerd
finding-new = Nieuw
finding-matters = Waarom het telt
finding-contract = De afspraak
finding-fix = De oplossing
finding-actor = Wie is aan zet
finding-examples = Voorbeelden
finding-more = En nog { $n }.
finding-coverage = steekproef: { $checked } van { $of }
rules-fixed = Opgelost
rules-passed = In orde
rules-unchecked = Niet gecontroleerd
rules-not-applicable = Niet van toepassing

## One case

case-record = Record #{ $number }
case-in-general = De feed zelf
note-compare = zie ook #{ $number }
note-comes-after = komt na #{ $number }
note-missing-through = ontbreekt, tot en met #{ $number }
note-head = head is { $number }
note-since = sinds { $moment }
note-cached-for = mag { $duration } in een cache blijven
note-share = { $part } van { $whole }
note-limit = { $given } records bij limit={ $asked }
note-absent = ontbreekt
note-line-not-json = Regel { $line } is geen JSON
note-not-the-file = het adres geeft iets anders dan het bestand
note-no-documents = heeft vergaderingen met agenda, en geen enkel stuk
note-no-resources = heeft niets in de feed
note-off-the-agenda = de vergadering noemt het niet meer
note-gone-at-source = de leverancier antwoordt HTTP { $status } voor het bestand, en geeft andere wel
note-unexpected = hoort er niet
note-different = wijkt af
note-file = het bestand staat nog op { $host }
note-masked-number = bevat het nummer *********
note-personal = contactgegevens zijn hier afgeschermd

## Why a rule was not judged

skip-not-requested = Hiervoor is een uitgebreide controle nodig, met extra verzoeken aan de feed.
skip-needs-server = Hiervoor is de server nodig; een bestand laat het niet zien.
skip-not-in-file = Wat hiervoor nodig is, staat niet in het bestand.
skip-nothing-read = Er is nog geen pagina van de feed gelezen.
skip-no-source-chosen = Kies eerst een organisatie: deze lijst heeft zelf geen records.
skip-not-up-to-date = De feed is nog niet tot het einde gelezen.
skip-on-its-way = Een wijziging kan nog onderweg zijn. Controleer over vijf minuten opnieuw.
skip-hidden-by-browser = De browser verbergt dit antwoord. De desktop-app en de opdrachtregel zien het wel.
skip-budget-spent = De toegestane verzoeken waren op. Een volledige controle heeft die grens niet.
skip-no-answer = Er kwam geen bruikbaar antwoord. { $cause }
skip-inconclusive = Het antwoord gaf geen uitsluitsel.
skip-did-not-arise = Deze situatie heeft zich niet voorgedaan.
skip-too-few-records = Er zijn te weinig records om dit te beoordelen.
skip-explained-by = De bevinding { $rule } staat dit in de weg.
skip-no-update-times = De feed zegt niet wanneer zijn organisaties zijn bijgewerkt.
skip-no-head = De feed geeft geen head.
skip-no-resource-endpoint = Ook een stuk dat wel openbaar is, is niet onder /organisaties/ op te vragen.
skip-no-addresses = De bekeken stukken hebben geen bruikbaar adres.
skip-never-seen = Wat hiervoor nodig is, was al weg voordat deze kopie het kon zien.
skip-copy-unreadable = De eigen kopie was niet te lezen.
skip-not-examined = Deze regel is nieuwer dan de records in de kopie en heeft die nog niet gezien. Werk de kopie bij.
skip-other-protocol = Deze dienst heeft een eigen API en belooft dit niet.
skip-own-address-entered = Het adres van de feed zelf is ingevoerd, geen domein.
skip-loopback = De feed draait op dit apparaat.
skip-aggregator = Dit is een aggregator.
skip-one-organisation = Deze kopie is beperkt tot één organisatie.
skip-no-stream = De feed kondigt geen stream aan.
skip-no-next = De feed gebruikt next niet.
skip-no-records = De feed heeft geen records.
skip-no-retractions = Er is niets ingetrokken.
skip-no-redacts = Er is niets definitief gewist.
skip-no-files = Er zijn geen bestanden waarvoor dit geldt.
skip-no-documents = De feed bevat geen documenten.

## A saved file

saved-empty = Het bestand is leeg.
saved-html = Het bestand is een webpagina, geen JSON.
saved-with-headers = Het bestand begint met de HTTP-headers, zoals na “curl -i”.
saved-cut-off = De JSON in het bestand houdt halverwege op.
saved-not-json = Het bestand is geen JSON: het gaat mis op regel { $line }, teken { $column }.
saved-other-json = Het bestand is JSON, maar bevat geen pagina, record of servicedocument van een ORI-feed.
saved-broken-page = Een pagina in het bestand heeft geen lijst “records”, of belooft meer zonder een cursor te geven.
saved-too-large = Het bestand is groter dan 256 MiB.
saved-too-many-cells = De werkmap is uitgepakt te groot: meer dan 8 miljoen cellen, de lege vóór een gevulde meegeteld, of meer dan 128 MiB tekst.
saved-too-many-records = Het bestand bevat meer dan 500.000 records, of meer dan 100.000 op één pagina.
saved-advice = Bewaar het antwoord van de feed of de snapshot onbewerkt als JSON, of de records als NDJSON.
saved-too-large-advice = Splits het bestand, of controleer de feed via zijn adres.

## The report and the letter

report-title = Bevindingen over { $name }
report-feed = Feed
report-moment = Bekeken op
report-numbers = Gelezen nummers
report-made-with = Gemaakt met
report-failed = Niet in orde ({ $n })
report-passed = In orde ({ $n })
report-evidence = Bewijs
report-evidence-in-file = Het bewijs per intrekking staat in het rapport als JSON.
report-not-complete = Niet afgerond
report-still-in = Nog in { $feed }: { $places }
report-disclaimer = Dit rapport toetst aan het concept van de ORI-publicatiefeed (0.0.2). Het bevat geen titels of andere inhoud, en is geen oordeel over naleving van de wet.
letter-greeting = Geachte heer, mevrouw,
letter-intro = Op { $moment } hebben wij { $subject } getoetst aan het concept van de ORI-publicatiefeed. Daarbij { $n ->
    [one] kwam het volgende punt
   *[other] kwamen de volgende { $n } punten
} naar voren.
letter-see-report = De uitleg en de voorbeelden staan in het rapport in de bijlage.
letter-request = Wilt u ons laten weten of u dit herkent, en wanneer het is opgelost?
letter-closing = Met vriendelijke groet,

## The chain's rules

note-upstream = #{ $number } bij de bron
skip-upstream = De feed stroomopwaarts kon niet worden gelezen. { $cause }
skip-no-upstream = Deze feed noemt geen feed stroomopwaarts.
skip-not-measured = De aggregator geeft geen telling van wat hij mist.
skip-no-imports = De feed zegt niets over eigen importen.
skip-no-supplier-route = De feed leest geen systeem van een leverancier.
