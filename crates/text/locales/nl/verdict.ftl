## Wat een oordeel niet dekt

gap-not-read-whole = De feed is nog niet helemaal gelezen.
gap-unknown-since = Wat er sinds { $moment } is gebeurd, is niet bekend.
gap-nothing-known = Van de feed kon niets worden gelezen.
gap-freshness-unknown-since = Het servicedocument is niet te lezen. Hoe actueel de feed is, is dus onbekend sinds { $moment }.
gap-freshness-not-given = De feed zegt niet van elke organisatie hoe actueel die is.
gap-rules-unchecked = { $n } { $n ->
    [one] regel is
   *[other] regels zijn
} niet gecontroleerd.
gap-rules-sampled = { $n } { $n ->
    [one] regel zag
   *[other] regels zagen
} alleen een steekproef.
gap-left-out = { $feed } is buiten beschouwing gebleven. { $cause }
left-out-copy = Uw kopie { $id }
left-out-other-ids = Die heeft deze organisatie onder eigen kenmerken, die niet te koppelen zijn.
gap-history-unseen = De geschiedenis van { $feed } is { $span } niet gelezen. Intrekkingen uit die tijd ontbreken dus.
span-between = van { $from } tot { $until }
span-until = tot { $until }
span-from = vanaf { $from }
span-always = in het geheel
gap-places-unanswered = { $n } { $n ->
    [one] plek waar het nog kan staan, was
   *[other] plekken waar het nog kan staan, waren
} niet te lezen.
gap-places-unchecked = { $n } { $n ->
    [one] plek was
   *[other] plekken waren
} niet te controleren.
gap-file-seen-gone = Op { $moment } is voor het laatst gezien dat het bestand weg was. Het adres is toen gewist, dus het is niet opnieuw opgevraagd.
gap-untraced = { $n } oudere { $n ->
    [one] intrekking ervan is
   *[other] intrekkingen ervan zijn
} niet nagetrokken; de latere gaan over dezelfde inhoud.
gap-unsettled = Nog niet alles wat is ingetrokken, is weg gezien.
gap-guessed = Dit is een gok: niets heeft precies dat adres, en dit heeft hetzelfde kenmerk in het zijne.
gap-in-doubt = De kopie van { $side } klopt mogelijk niet met de feed: die houdt te vroeg op, of in een snapshot ontbrak een deel.
gap-sheet-unread = Het blad “{ $sheet }” heeft geen kenmerken en is niet gelezen.
gap-lines-not-json = { $n ->
    [one] Regel { $rows } is
   *[other] De regels { $rows } zijn
} geen JSON, en overgeslagen.
rows-named = { $n ->
    [one] Rij { $rows }
   *[other] { $n } rijen ({ $rows })
}
gap-rows-rounded = { $rows }: overgeslagen, want een spreadsheet heeft het kenmerk afgerond, zoals in 1,23E+11.
gap-rows-ambiguous = { $rows }: overgeslagen, want het kenmerk past bij meer dan één stuk. Voeg de organisatie en het type toe.
gap-rows-other-organisation = { $rows }: overgeslagen, want de andere kant kent de organisatie niet.
gap-rows-may-be-retracted = { $rows }: het kenmerk is dat van een ingetrokken stuk, maar de organisatie of de soort niet. Bekijk dit zelf.
gap-rows-unknown-type = { $rows }: het type is onbekend, dus alleen het kenmerk is vergeleken.
gap-rows-unknown-op = { $rows }: de bewerking is onbekend, dus het telt als gepubliceerd.
gap-rows-guessed = { $rows }: de link is gekoppeld op het kenmerk erin; dat is een gok.
not-covered = Niet gedekt
freshness-unknown-since = Onbekend sinds { $moment }
sentence-unknown-now = { $name } was bijgewerkt tot { $moment } toen de feed dat voor het laatst meldde. Hoe actueel het nu is, is niet bekend.
changes-empty-so-far = In wat gelezen kon worden, is geen wijziging gezien.
verdict-no-errors-until = Tot { $moment }, toen de feed voor het laatst is gelezen, zijn geen fouten gevonden
leak-open = Ingetrokken of persoonlijke inhoud is nog openbaar
leak-traces = { $n } ingetrokken { $n ->
    [one] stuk is
   *[other] stukken zijn
} nog openbaar
leak-held-by = nog bij { $feeds }
leak-more = en nog { $n }; trek de periode na om ze allemaal te zien
feeds-with-leak = { $n } met een lek
chain-unchecked = Deze feed neemt over van andere feeds, en is nog niet naast al die feeds gelegd. Een intrekking die hij heeft gemist, ziet u hier tot dan niet.
chain-check = Controleer de keten
chain-trace-all = Alle intrekkingen natrekken
cli-open-traces = { $n } ingetrokken { $n ->
    [one] stuk was
   *[other] stukken waren
} bij het laatste natrekken nog openbaar. Voer `trace` opnieuw uit om te zien waar.
cli-chain-unchecked = Deze feed neemt over van andere feeds, en is nog niet naast al die feeds gelegd. Voer `check` of `trace --all` uit om te zien of hij een intrekking heeft gemist.
