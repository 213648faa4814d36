## The outcome

compare = Vergelijken
compare-same = Geen verschillen: { $n } { $n ->
    [one] item staat
   *[other] items staan
} aan beide kanten.
compare-organisations-lacking = In de feed { $n ->
    [one] ontbreekt
   *[other] ontbreken
} { $n } van de { $total } organisaties van de lijst.
compare-organisations-all = De feed heeft alle { $n } organisaties van de lijst.
compare-same-so-far = Geen verschillen bij de { $n } die te vergelijken waren.
compare-differs = { $n } { $n ->
    [one] verschil
   *[other] verschillen
}; { $equal } gelijk.
compare-scope = Vergeleken is wat beide kanten bestrijken: { $types }, van { $organisations }.
compare-by-key = Een tabel heeft alleen sleutels; de inhoud is dus niet vergeleken.
compare-column-op = bewerkingen uit kolom “{ $column }”
compare-column-type = typen uit kolom “{ $column }”
compare-column-organisation = organisaties uit kolom “{ $column }”
compare-column-id = kenmerken uit kolom “{ $column }”
compare-sheet = het blad “{ $sheet }”
compare-read = Gelezen uit { $source }: { $n } { $n ->
    [one] rij
   *[other] rijen
} ({ $first }–{ $last }), met { $columns }.
compare-organisations-only = Het bestand heeft geen kenmerken, dus alleen de organisaties zijn vergeleken.
compare-left-out = { $side } heeft daarbuiten nog { $n } { $n ->
    [one] item
   *[other] items
}.
compare-without-key = { $side } heeft { $n } { $n ->
    [one] rij of record
   *[other] rijen of records
} zonder bruikbare sleutel.
compare-lacks-history = Van { $side } is niet de hele geschiedenis gelezen; wat daar is ingetrokken, kan dus bij “alleen aan de andere kant” staan.
compare-unsettled = { $n } { $n ->
    [one] item veranderde
   *[other] items veranderden
} tijdens het vergelijken en { $n ->
    [one] is
   *[other] zijn
} overgeslagen.
side-snapshot = de verse snapshot
group-held = Aan de ene kant ingetrokken, aan de andere nog aanwezig
group-different = Andere inhoud
group-only = Alleen in { $side }
difference-held = Nog in { $holder }. { $operation } in { $other }: { $reason }.
difference-newer = De versie in { $side } is nieuwer.
difference-unordered = Welke nieuwer is, is niet bekend.

## What cannot be compared

compare-same-copy = Beide kanten zijn dezelfde feed.
compare-same-copy-advice = Kies een andere feed of een bestand, of vergelijk met een verse snapshot.
compare-nothing-shared = De twee kanten hebben niets gemeen: de ene bestrijkt { $left }, de andere { $right }.
compare-nothing-shared-advice = Controleer of beide over dezelfde organisatie en dezelfde soorten gaan.
table-other-format = Het bestand is geen UTF-8-tekst en geen XLSX-werkmap die te openen is.
table-format-advice = Sla het op als XLSX zonder wachtwoord, of als “CSV UTF-8”.
table-no-keys = Het bestand bevat geen sleutels: geen kolom heet kenmerk of id, en in geen enkele staat een kenmerk, link of organisatie die de andere kant kent.
table-no-rows = De tabel heeft een kop, maar geen rijen met een id.
table-keys-advice = Geef records zoals de feed ze publiceert, of een tabel met een kolom “bronidentificatie” of “id”, en zo nodig “organisatiecode” en “resourceType”.
table-not-utf8 = In rij { $row } staat een letter die niet als UTF-8 is opgeslagen. De gewone “CSV” van Excel is in Windows-1252.
table-rounded = Het id in rij { $row } is door een spreadsheet afgerond, zoals in 1,23E+11.
table-rounded-advice = Exporteer de lijst opnieuw, met die kolom als tekst.
table-unknown-organisation = De organisatie in rij { $row } is niet bekend.
table-unknown-organisation-advice = Gebruik een code zoals gm0363, of de naam die de feed eraan geeft.
table-ambiguous = Het kenmerk in rij { $row } past bij meer dan één stuk.
table-ambiguous-advice = Voeg de kolommen “organisatiecode” en “resourceType” toe.

## The page

compare-title = Klopt een andere kopie hiermee?
compare-with-feed = Met een andere feed
compare-feed-label = Domein of adres
compare-with-snapshot = Met een verse snapshot
compare-snapshot-detail = Laat zien of de geschiedenis van de feed uitkomt op de huidige stand.
compare-snapshot-start = Lees de snapshot
compare-with-file = Met uw eigen bestand
compare-file-detail = Records als JSON of NDJSON, of een tabel of lijst met kenmerken, links of gemeenten. Het bestand verlaat dit apparaat niet.
compare-busy = Bezig met vergelijken…
compare-moment = { $left } en { $right }, op { $moment }.
compare-fields-gone = Een van beide kanten heeft deze inhoud niet meer.
