## Quantities

thousands-separator = { "." }
month-names = jan feb mrt apr mei jun jul aug sep okt nov dec
weekday-names = maandag dinsdag woensdag donderdag vrijdag zaterdag zondag
seconds = { $n ->
    [one] { $n } seconde
   *[other] { $n } seconden
}
minutes = { $n ->
    [one] { $n } minuut
   *[other] { $n } minuten
}
hours = { $n } uur
days = { $n ->
    [one] { $n } dag
   *[other] { $n } dagen
}
just-now = zojuist
time-ago = { $duration } geleden
time-ahead = over { $duration }
unknown = onbekend
lag-at-most = hoogstens { $n }
lag-nothing-more = geen
lag-more-to-read = er is meer

## The contract's terms

op-upsert = Gepubliceerd
op-delete = Verwijderd
op-redact = Geredigeerd
op-unknown = Onbekend
reason-ingetrokken = Ingetrokken
reason-correctie = Correctie
reason-niet-langer-openbaar = Niet langer openbaar
reason-persoonsgegevens = Persoonsgegevens
reason-overig = Overig
reason-unknown = Reden onbekend
role-bronhouder = Bronhouder
role-aggregator = Aggregator
role-unknown = Rol onbekend
type-vergadering = Vergadering
type-agendapunt = Agendapunt
type-informatieobject = Document
freshness-current = Actueel
freshness-stale = Loopt achter
freshness-unknown = Onbekend
freshness-discontinued = Opgeheven

## What is wrong with a field

flaw-missing = ontbreekt
flaw-unknown-value = heeft een waarde die het contract niet kent
flaw-empty = is leeg
flaw-repeated = bevat twee keer dezelfde verwijzing
flaw-unreadable = is onleesbaar: te diep genest, of met een kapot teken of getal
flaw-data-on-retraction = hoort niet bij een intrekking en is niet opgeslagen
flaw-not-object = is geen object
flaw-not-list = is geen lijst
flaw-not-text = is geen tekst
flaw-not-integer = is geen geheel getal
flaw-not-positive = is geen geheel getal vanaf 1
flaw-not-boolean = is niet true of false
flaw-not-uri = is geen geldig, volledig adres
flaw-not-date = is geen datum zoals 2026-10-30
flaw-not-date-time = is geen tijdstip met tijdzone, zoals 2026-10-30T19:30:00+01:00
flaw-not-code = is geen organisatiecode zoals gm0363
flaw-not-sha256 = is niet “sha256:” met 64 hexadecimale tekens in kleine letters
flaw-not-organisation = noemt niet precies één gemeente, provincie of waterschap met een naam
