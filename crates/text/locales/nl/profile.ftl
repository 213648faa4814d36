## The profile

profile = Profiel
by-month = Per maand
by-month-detail = Wat nu is gepubliceerd, naar de datum van de vergadering of het stuk zelf. Een gearceerde maand is leeg.
by-type = Per soort
by-organisation = Per organisatie
year-label = Jaar
month-label = Maand
total = Totaal
count-label = Aantal
period = Periode
year-empty = Niets uit dit jaar
years-empty = Niets uit deze jaren
silence = { $n } maanden stil: { $period }
no-silence = Geen stilte van drie maanden of langer.
silent-organisations = { $n ->
    [one] Eén organisatie is drie maanden of langer stil geweest.
   *[other] { $n } organisaties zijn drie maanden of langer stil geweest.
}
nothing-published = Niets gepubliceerd
undated-count = { $n ->
    [one] { $n } item heeft geen bruikbare datum.
   *[other] { $n } items hebben geen bruikbare datum.
}
from-to = { $first } t/m { $last }
in-brief = In het kort
reach-dates = Inhoud gedateerd
reach-stored = Records gezien van
fields-title = Hoe vaak is elk veld gevuld?
fields-filled = Gevuld
fields-summary = { $kind }: { $fields } velden in { $resources } items
fields-unknown = { $n ->
    [one] { $n } onbekend veld
   *[other] { $n } onbekende velden
}
fields-cut-short = Er zijn nog meer velden dan hier staan.
fields-waiting = De velden worden geteld zodra de feed is uitgelezen.
field-required = verplicht
field-unknown = Niet in het contract
start-here = Begin hier: zelf aansluiten
start-snapshot = Lees de huidige stand. Volg “next” tot de laatste pagina, en bewaar “feedCursor” van de eerste.
start-snapshot-national = Lees de huidige stand, als NDJSON. Geef X-Next-Cursor mee als cursor zolang X-Has-More waar is, en bewaar X-Changes-Cursor van de eerste pagina.
start-history = Of lees de geschiedenis vanaf het begin: alleen daarin staan de intrekkingen.
start-onward = Vraag daarna steeds wat er na uw cursor komt, en bewaar elke pagina samen met de nieuwe cursor. Met de cursor van deze kopie sluit dit aan op een download van hier:
start-obey = Herken een item aan organisatie, soort en id; het hoogste nummer wint. Wis het bij een delete of redact overal, ook uit indexen en caches.
start-stream = De stream is alleen een seintje om meteen te vragen:

## Lag over time

over-time = Achterstand door de tijd
over-time-detail = Gemeten zolang ORI Inspector open is. Oudere metingen zijn samengevoegd tot de hoogste.
over-time-waiting = Na de tweede meting, over een minuut of meer, staat hier een grafiek.
lag-chart-lag = Records nog niet gelezen
lag-chart-age = Vertraging van de traagste organisatie
lag-chart-highest = hoogste: { $value }
lag-chart-table = De metingen als tabel
for-developers = Voor ontwikkelaars
see-profile = Bekijk het profiel, en hoe u zelf aansluit
