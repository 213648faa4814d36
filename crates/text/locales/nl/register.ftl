## The list of feeds

activity-unread = Nog niet gelezen
activity-unreadable = Niet te lezen
feeds-count = { $n ->
    [one] { $n } feed
   *[other] { $n } feeds
}
feeds-behind = { $n ->
    [one] { $n } loopt achter
   *[other] { $n } lopen achter
}
feeds-with-errors = { $n } met fouten
feeds-failing = { $n } niet te lezen
feeds-unread-detail = Van een feed die nog niet is gelezen wordt elk kwartier alleen het servicedocument getoetst. Open hem om alles te lezen.
findings-service-only = Geen bevindingen in het servicedocument
find-feed = Zoek een feed
only-attention = Alleen waar iets aan de hand is
look-again = Nu meten
storage-label = Opslag
remove-unread = Ongelezen feeds verwijderen
remove-unread-question = { $n ->
    [one] Deze ene ongelezen feed uit de lijst halen?
   *[other] Deze { $n } ongelezen feeds uit de lijst halen?
}
remove-unread-consequence = Hun gemeten achterstand gaat mee. Feeds die u hebt gelezen blijven staan.

## Adding many

add-many = Veel feeds tegelijk toevoegen
add-many-label = Adressen, één per regel
add-many-detail = Plak domeinen of adressen, of kies een bestand: tekst, CSV, XLSX of JSON. De feeds worden opgezocht, nog niet gelezen.
add-them = Toevoegen
list-read = { $n ->
    [one] Eén adres gevonden in { $name }. Kijk het na en kies Toevoegen.
   *[other] { $n } adressen gevonden in { $name }. Kijk ze na en kies Toevoegen.
}
list-skipped = { $n ->
    [one] Regel { $rows } heeft geen adres en is overgeslagen.
   *[other] Deze regels hebben geen adres en zijn overgeslagen: { $rows }.
}
adding = { $done } van { $total } opgezocht
added = { $added } toegevoegd, { $known } al in de lijst, { $failed } niet gelukt.
add-failed-detail = Wat niet is gelukt, staat nog in het vak.
list-one-file = Kies één bestand tegelijk.
list-advice = Zet op elke regel een domein of adres, zoals www.gemeente.nl. Een naam alleen is niet genoeg.
list-no-addresses = Hierin staat geen enkel domein of adres.
list-too-large = Het bestand is groter dan { $n } MiB, dus waarschijnlijk geen lijst van feeds.
list-too-many = Hierin staan meer dan { $n } adressen.
list-too-many-advice = Splits de lijst, of laat alleen de kolom met de feeds staan.
list-other-format = Dit is geen tekst, CSV, XLSX of JSON.
list-broken-json = De JSON is niet te lezen, op regel { $n }.
list-not-utf8 = Het adres op regel { $n } heeft een letter die geen UTF-8 is.
default-list-failed = De standaardlijst van deze site is niet te lezen.
default-list = Uit de standaardlijst van deze site:

## Notifications

alert-retractions = { $n ->
    [one] Nieuwe intrekking bij { $name }
   *[other] { $n } nieuwe intrekkingen bij { $name }
}
alert-retractions-detail = Kijk in ORI Inspector bij Intrekkingen.
alert-behind = { $n ->
    [one] { $name } loopt achter
   *[other] { $name } en andere: { $n } organisaties lopen achter
}
alert-behind-detail = Kijk in ORI Inspector bij Organisaties.
