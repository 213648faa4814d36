## The verdict on an organisation or a feed

says-leak = Ingetrokken of persoonlijke inhoud van { $name } is nog openbaar.
says-flagged = { $n ->
    [one] In één document van { $name } staat mogelijk iets wat niet openbaar hoort te zijn.
   *[other] In { $n } documenten van { $name } staat mogelijk iets wat niet openbaar hoort te zijn.
}
says-not-imported = { $name } staat hier wel in de lijst, maar wordt niet ingelezen.
says-unknown = Hoe { $name } er nu voor staat, is niet bekend.
says-import-fails = Van { $name } komt niets nieuws binnen: het inlezen mislukt.
says-behind = { $name } loopt achter sinds { $date }.
says-incomplete = Van { $name } ontbreken hier stukken.
says-some-in-trouble = { $n ->
    [one] { $n } van de { $total } organisaties is niet actueel of niet compleet.
   *[other] { $n } van de { $total } organisaties zijn niet actueel of niet compleet.
}
says-reading = { $name } is nog niet helemaal gelezen.
says-freshness-not-given = De feed zegt niet hoe actueel { $name } is
says-current = { $name } is actueel
says-all-current = Alle { $n } organisaties zijn actueel
says-nothing-found = { $freshness }; in wat is gecontroleerd zijn geen problemen gevonden.
says-retractions-unchecked = { $freshness }; of ingetrokken stukken echt weg zijn, is nog niet gecontroleerd.
says-points = { $freshness }; { $n ->
    [one] één punt vraagt
   *[other] { $n } punten vragen
} aandacht.

## Its page

needs-attention = Wat vraagt aandacht?
need-attention = { $n ->
    [one] Eén vraagt aandacht
   *[other] { $n } vragen aandacht
}
more-findings = { $n ->
    [one] Bekijk ook de andere bevinding
   *[other] Bekijk ook de andere { $n } bevindingen
}
actor-holder = De beheerder van { $feeds }
see-request = Naar het verzoek
see-what-to-do = Wat te doen
last-meeting = Laatste vergadering
next-meeting = Volgende vergadering
no-last-meeting = Er is geen eerdere vergadering gepubliceerd.
no-next-meeting = Er is geen komende vergadering gepubliceerd.
not-known-in-trouble = Hier is er geen bekend, maar de informatie is niet actueel of niet compleet.
what-is-new = Wat is er nieuw?
nothing-new = Niets nieuws
nothing-arrived = Niets binnengekomen
unseen-count = { $n ->
    [one] { $n } wijziging nog niet gezien
   *[other] { $n } wijzigingen nog niet gezien
}
since-first-opened = Sinds u dit voor het eerst opende, op { $moment }.
since-last-look = Sinds u voor het laatst keek, op { $moment }.
see-changes = Bekijk de wijzigingen
latest-on = De laatste op { $date }.
by-source = Per leverancier of feed
in-trouble = Met problemen
see-all-organisations = Bekijk alle { $n } organisaties
see-feed = Servicedocument en achterstand
