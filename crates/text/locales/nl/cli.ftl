## Progress

cli-looking = De feed zoeken
cli-connecting = Verbinden
cli-reading = Lezen: { $records } { $records ->
    [one] record
   *[other] records
}
cli-reading-with-time = Lezen: { $records } records, nog ongeveer { $time }
cli-reading-snapshot = De huidige stand lezen: { $records } { $records ->
    [one] record
   *[other] records
}
cli-erasing = Ingetrokken inhoud wissen
cli-examining = Eerdere records aan nieuwe regels toetsen
cli-waiting = Wachten op wijzigingen. Stoppen kan met Ctrl-C.
cli-retrying = { $cause } Nieuwe poging over { $wait }.

## Labels

cli-feed = Feed
cli-role = Rol
cli-head = Hoogste nummer
cli-copy = Kopie
cli-synced = Gelezen
cli-lag = Achterstand
cli-cursor-lag = Achterstand cursor
cli-organisations-label = Organisaties
cli-records-label = Records
cli-code = Code
cli-organisation = Organisatie
cli-updated = Bijgewerkt
cli-state = Stand
cli-source = Herkomst
cli-number = Nr.
cli-stored = Opgeslagen
cli-type = Soort
cli-id = Id
cli-title = Titel
cli-operation = Actie
cli-reason = Reden
cli-size = Grootte

## Results

cli-up-to-date = bijgewerkt
cli-no-lag = geen: de feed heeft niets nieuwers
cli-not-read = nog niets gelezen
cli-cursor-refused = onbekend: de cursor is verlopen, of hoort niet bij deze feed
cli-records = { $n } { $n ->
    [one] record
   *[other] records
}
cli-resources = { $n } { $n ->
    [one] actueel object
   *[other] actuele objecten
}
cli-retractions = { $n } { $n ->
    [one] intrekking
   *[other] intrekkingen
}
cli-organisations = { $n } { $n ->
    [one] organisatie
   *[other] organisaties
}
cli-holds = { $records } { $records ->
    [one] record
   *[other] records
}, { $live } { $live ->
    [one] actueel object
   *[other] actuele objecten
}, { $retractions } { $retractions ->
    [one] intrekking
   *[other] intrekkingen
}
cli-freshness-counts = { $current } actueel, { $stale } achter, { $unknown } onbekend
cli-written = { $what } opgeslagen in { $file }
cli-copies-in = { $count } { $count ->
    [one] kopie
   *[other] kopieën
} in { $folder }
cli-remove-open-cases = Er is niets verwijderd, omdat { $n ->
    [one] een open zaak met haar bewijs verloren zou gaan
   *[other] { $n } open zaken met hun bewijs verloren zouden gaan
}: { $keys }.
cli-remove-open-cases-advice = Bewaar het bewijs met `ori-inspector backup`. Voeg --with-cases toe om toch te verwijderen.
cli-removed = { $n } { $n ->
    [one] kopie
   *[other] kopieën
} verwijderd.

## What a copy cannot vouch for

cli-directory = Elke organisatie heeft hier een eigen feed. Kies er een met --organisation om de records te lezen.
cli-provisional = De kopie is nog niet aan het einde van de feed, dus de inhoud is voorlopig. “ori-inspector sync” leest verder.
cli-limited-history = Deze feed bewaart maar een deel van zijn geschiedenis, dus oudere intrekkingen zijn niet bekend.
cli-quick-start = Deze kopie is begonnen bij de stand van { $date }, dus eerdere intrekkingen zijn niet bekend. Met --from-start worden die alsnog gelezen.
cli-cursor-expired = De cursor van de kopie was op { $date } verlopen, dus intrekkingen van voor die dag kunnen ontbreken.
cli-disappeared = { $n } { $n ->
    [one] object is
   *[other] objecten zijn
} verdwenen zonder dat deze kopie een intrekking zag.
cli-doubted = De snapshot mist { $n } { $n ->
    [one] object
   *[other] objecten
}, en de feed bevestigt dat niet. De kopie bewaart ze tot een snapshot ze een uur later nog mist, of tot u --accept-disappeared meegeeft.
cli-with-problems = { $n } { $n ->
    [one] record wijkt
   *[other] records wijken
} af van het contract.

## Servers

cli-serving-personal = Open dit adres in een browser. De relay werkt alleen voor deze computer. Stoppen kan met Ctrl-C.
cli-serving-shared = De relay benadert alleen de servers op zijn lijst ({ $n } { $n ->
    [one] regel
   *[other] regels
}). Stoppen kan met Ctrl-C.
cli-no-relay-tag = De index.html van deze site heeft geen meta-tag met de naam ori-relay, dus de pagina zal de relay niet gebruiken.
cli-demo-running = Dit zijn een verzonnen aggregator en twee bronhouders. Probeer “ori-inspector sync { $url }” in een andere terminal. Stoppen kan met Ctrl-C.

## Failures

cli-error = Fout: { $cause }
cli-tried = Geprobeerd:
cli-step-found = servicedocument
cli-step-refers = verwijst naar { $n } { $n ->
    [one] adres
   *[other] adressen
}
cli-several-feeds = Dit adres leidt naar { $n } feeds.
cli-several-feeds-advice = Geef het adres van een ervan op.
cli-similar = Misschien bedoelt u:
cli-organisation-advice = Kies er een met --organisation CODE. “ori-inspector status ADRES” toont de codes.
cli-no-copy = Er is geen leesbare kopie met dit adres of id.
cli-no-copy-advice = “ori-inspector copies” toont wat er is. Geef bij een kopie van één organisatie ook --organisation op.
cli-interrupted = Voortijdig gestopt.
cli-interrupted-advice = Wat gelezen is blijft bewaard; de volgende keer gaat het daar verder.
cli-stalled = De server stuurt al { $time } niets meer, of veel te traag.
cli-very-large-advice = Kies --from-start om alles te lezen, --from-snapshot om bij de huidige stand te beginnen, of --organisation CODE voor één organisatie.
cli-locked-advice = Intussen werkt status wel, net als retractions en export met --offline.
cli-cache-is = De kopieën staan in { $folder }; met --cache kiest u een andere map.
cli-file-failed = Kan { $file } niet schrijven: { $detail }
cli-file-failed-advice = Controleer of de map bestaat en ruimte heeft, en of geen ander programma het bestand open heeft. Een bestaand bestand is niet veranderd.
cli-output-failed = Kan het resultaat niet schrijven: { $detail }
cli-file-needed = Voor dit formaat is hier een bestand nodig.
cli-file-needed-advice = Geef een bestand op met --output.
cli-no-site = Er is geen gebouwde site (index.html) gevonden in { $folders }
cli-no-site-advice = Geef de map op met --site. In een kopie van de broncode bouwt “cargo xtask dist” de site in dist.
cli-host-list-needed = Een relay die voor andere computers bereikbaar is, heeft een lijst van servers nodig.
cli-host-list-needed-advice = Geef die op met --allow-host, of laat --listen weg.
cli-cannot-listen = Kan niet luisteren op { $address }: { $detail }
cli-cannot-listen-advice = Kies een andere poort met --port; 0 neemt een vrije.
cli-demo-failed = De voorbeeldfeeds kunnen niet worden aangeboden: { $detail }
cli-demo-failed-advice = “ori-inspector demo --help” toont de opties.

## Checking

cli-specimen-running = Dit is de verzonnen gemeente Proefdorp. Probeer “ori-inspector check { $url }” in een andere terminal. Stoppen kan met Ctrl-C.
cli-unreadable-file = Kan { $file } niet lezen: { $detail }
cli-unreadable-file-advice = Controleer de naam. Zet https:// ervoor als het een adres is.
cli-wrong-format = Deze opdracht kan dit formaat niet schrijven.
cli-wrong-format-advice = Kies met --format uit: { $formats }.
cli-no-letter = Er is geen brief: geen enkele bevinding is aan de leverancier.
cli-restarted-advice = Lees de feed opnieuw met --start-afresh. Wat tot nu toe is waargenomen blijft bewaard; de oude inhoud wordt gewist.
cli-restarted-caveat = De feed heeft nu andere nummers. Deze kopie volgt hem dus niet meer en kan bevatten wat sindsdien is ingetrokken. Met --start-afresh wordt hij opnieuw gelezen.
cli-damaged-advice = “ori-inspector check ADRES” leest opnieuw wat de feed nog heeft. Blijft dit staan, zet dan een back-up terug, of zoek het id van de kopie op met “ori-inspector copies” en verwijder haar met “ori-inspector remove ID”.
cli-beyond-repair-advice = Dit deel is niet opnieuw te lezen. Zet een back-up terug, of zoek het id van de kopie op met “ori-inspector copies” en verwijder haar met “ori-inspector remove ID”.
cli-passed-on-sample = In orde, in een steekproef

## Tracing and comparing

cli-chain-running = Dit zijn twee verzonnen aggregators achter elkaar, en hun bronhouder. Probeer “ori-inspector trace { $url } --all” in een andere terminal. Ctrl-C stopt.
cli-no-request = Er is geen verzoek te sturen: van niemand is bekend dat die nog iets moet doen.
cli-request-to = Aan: { $contact }
cli-more-differences = En nog { $n }; --format json, csv of xlsx geeft ze allemaal.
cli-snapshot-needs-feed = Alleen een feed heeft een snapshot.
cli-snapshot-needs-feed-advice = Geef het adres van de feed, of een tweede kant om het bestand mee te vergelijken.
