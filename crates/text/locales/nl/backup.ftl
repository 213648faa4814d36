## Making one

backup-title = Back-up
backup-detail = Uw kopie is bewijs dat niet opnieuw op te halen is: wat zij wanneer zag, de bevindingen en de sporen. Een back-up zet u terug op de startpagina, ook op een andere computer.
backup-warning = Een back-up bevat de inhoud van de feed. Een latere intrekking bereikt dat bestand niet: bewaar het veilig, en niet langer dan nodig.
backup-download = Back-up downloaden
backup-busy = Back-up maken…
backup-made = Back-up gemaakt van { $records } { $records ->
    [one] record
   *[other] records
}.
backup-damaged-segments = Van { $n } { $n ->
    [one] beschadigd deel
   *[other] beschadigde delen
} van de kopie ontbreekt de inhoud. De waarnemingen zijn wel volledig.

## Restoring

restore-title = Een back-up terugzetten
restore-detail = Een back-up mag van de site, de desktop-app of de opdrachtregel komen. Het bestand blijft op dit apparaat.
restore-choose = Kies een back-up
restoring = { $file } controleren en terugzetten…
restored = De kopie van { $name } is teruggezet, uit een back-up van { $when }.
restored-catches-up = Zij leest nu verder, en wist wat sindsdien is ingetrokken.
restored-open = Open { $name }
this-feed = deze feed
restore-loss = Uw kopie van { $name } weet meer dan de back-up van { $when }: { $what }.
restore-loss-unreadable = U hebt al een kopie van { $name } die niet te lezen is. Zij kan meer weten dan de back-up van { $when }.
restore-loss-records = { $n } { $n ->
    [one] record dat de back-up mist of later zag
   *[other] records die de back-up mist of later zag
}
restore-loss-traces = { $n } { $n ->
    [one] spoor
   *[other] sporen
}
restore-loss-cases = { $n } { $n ->
    [one] zaak
   *[other] zaken
}
restore-loss-check = een latere grondige controle
restore-replace-advice = Er is nog niets veranderd. Als u de kopie vervangt, gaat dat verloren; maak er zo nodig eerst een back-up van.
restore-keep = Mijn kopie houden
restore-replace = Vervangen door de back-up

## Why not

backup-foreign = Dit bestand is geen back-up van ORI Inspector.
backup-foreign-advice = Kies het bestand dat op .oribackup eindigt. Pak het eerst uit als het in een archief zit.
backup-newer = Deze back-up is gemaakt met een nieuwere versie van ORI Inspector.
backup-newer-advice = Zet hem terug met de nieuwste versie.
backup-cut-off = De back-up is onvolledig of beschadigd: het bestand houdt te vroeg op.
backup-damaged = De back-up is beschadigd.
backup-damaged-advice = Kopieer het bestand opnieuw van het origineel, of gebruik een andere back-up.
backup-file-failed = Het bestand is niet te lezen of te schrijven ({ $detail }).
backup-file-failed-advice = Controleer het bestand en de vrije ruimte, en probeer het opnieuw.
backup-copy-changed = De kopie veranderde steeds tijdens het maken van de back-up.
backup-copy-changed-advice = Wacht tot zij is bijgewerkt, of pauzeer het lezen, en probeer het opnieuw.

## On the command line

cli-backing-up = Back-up maken
cli-backup-file-needed = Voor een back-up is een bestand nodig.
cli-restoring = Back-up controleren en terugzetten
cli-restore-replace-advice = Er is niets veranderd. Met --replace vervangt u de kopie toch; maak er zo nodig eerst een back-up van.
cli-restore-caught-up = Zij is bijgewerkt, en wat sindsdien is ingetrokken is gewist.
cli-restore-not-caught-up = Zij is nog niet bijgewerkt, en kan bevatten wat sindsdien is ingetrokken. Werk haar bij met: { $command }
cli-restore-private = De feed staat op een privé-adres, dat alleen wordt benaderd als u het zelf typt.
