## A run in a pipeline

only-rules = Dit gaat alleen over de gevraagde regels: { $rules }.
baseline-cases = Ten opzichte van de nulmeting: { $new } nieuw, { $accepted } geaccepteerd.
baseline-new-first = De nieuwe gevallen staan bovenaan.
baseline-by-count = { $n } { $n ->
    [one] geval is
   *[other] gevallen zijn
} alleen op aantal geaccepteerd, omdat niet elk geval is opgesomd. Een nieuw geval kan schuilgaan achter een opgelost geval.
baseline-accepted = Geaccepteerd volgens de nulmeting
baseline-not-json = De nulmeting is geen JSON: het gaat mis op regel { $line }, kolom { $column }.
baseline-no-report = De nulmeting is geen JSON-rapport van “check”.
baseline-advice = Maak er een met “ori-inspector check ADRES --output nulmeting.json”.
baseline-other-feed = De nulmeting gaat over { $then }, en deze controle over { $now }.
baseline-other-feed-advice = Maak hiervoor een eigen nulmeting. Is het dezelfde feed op een ander adres, pas dan feedUrl in het bestand aan.
baseline-saved-file = een opgeslagen bestand

## Explaining a rule

guide-fires-when = Wat er mis is
guide-sends-requests = stuurt verzoeken
guide-any-protocol = ook voor OpenBesluitvorming
guide-place = Plaats in het contract
guide-no-place = Geen: deze regel is van ORI Inspector zelf.
guide-bad = Fout voorbeeld
guide-good = Goed voorbeeld
guide-notation = “#41 upsert doc-1” staat voor het record met dat sequenceNumber, die op en die bronidentificatie. Tussen accolades erachter staat een deel van de data.
guide-demo = Een hele feed met deze fout
guide-ask-for-one = “ori-inspector rules ID” legt er één uit, met voorbeelden.
