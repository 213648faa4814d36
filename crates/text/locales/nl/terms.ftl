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
op-redact = Definitief gewist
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
type-motion = Motie
type-recording = Opname
type-committee = Commissie
type-party = Fractie
type-person = Persoon
type-attendee = Aanwezige deelnemer
freshness-current = Actueel
freshness-stale = Loopt achter
freshness-unknown = Onbekend
freshness-discontinued = Opgeheven

## What is wrong with a field

problem-missing = ontbreekt
problem-unknown-value = heeft een waarde die het contract niet kent
problem-empty = is leeg
problem-repeated = bevat twee keer dezelfde verwijzing
problem-unreadable = is onleesbaar: te diep genest, of met een kapot teken of getal
problem-data-on-retraction = hoort niet bij een intrekking en is niet opgeslagen
problem-not-object = is geen object
problem-not-list = is geen lijst
problem-not-text = is geen tekst
problem-not-integer = is geen geheel getal
problem-not-positive = is geen geheel getal vanaf 1
problem-not-boolean = is niet true of false
problem-not-uri = is geen geldig, volledig adres
problem-not-date = is geen datum zoals 2026-10-30
problem-not-date-time = is geen tijdstip met tijdzone, zoals 2026-10-30T19:30:00+01:00
problem-not-code = is geen organisatiecode zoals gm0363
problem-not-sha256 = is niet “sha256:” met 64 hexadecimale tekens in kleine letters
problem-not-organisation = noemt niet precies één gemeente, provincie of waterschap met een naam
