## Alerts

alert-failing = { $name }: de feed is niet te lezen. { $cause }
alert-failing-over = { $name }: de feed is weer te lezen.
alert-cannot-store = { $name }: wij kunnen niet opslaan wat de feed geeft, dus hij wordt niet bewaakt. { $cause }
alert-cannot-store-over = { $name }: wat de feed geeft, wordt weer opgeslagen.
alert-not-listed = De feed heeft deze organisatie niet.
alert-falls-behind = { $name } loopt achter: voor het laatst bijgewerkt op { $moment }.
alert-behind-undated = { $name } loopt achter.
alert-behind-over = { $name } loopt niet meer achter.
alert-retracted = { $name }: { $what } is ingetrokken, en nog openbaar bij { $holders }.
alert-leak-finding = { $name }: een lek in { $what }. { $wrong }.
alert-flagged = { $name }: bij het screenen van { $what } is iets gevonden wat mogelijk niet openbaar mag zijn.
alert-leak-over = { $name }: het lek in { $what } wordt niet meer gevonden.
alert-finding = { $name }: { $wrong } ({ $rule }, { $cases }).
alert-finding-over = { $name }: de bevinding “{ $wrong }” ({ $rule }) is verholpen.
alert-dropped = Wordt niet meer bewaakt, en is niet opgelost gezien: { $text }
alert-public-leak = { $name }: er is iets openbaar wat dat mogelijk niet mag zijn. Wie moet handelen, krijgt de details.
alert-public-leak-over = { $name }: een mogelijk lek wordt niet meer gevonden.

## Mail

mail-opened = Nieuw
mail-closed = Voorbij
mail-subject-one = { $happening }: { $kind }, { $name }
mail-subject-many = Meldingen over feeds: { $opened } nieuw, { $closed } voorbij
mail-subject-leak = Lek bij { $names }. { $subject }
mail-leak-advice = Open de feed in ORI Inspector en plak de sleutel bij “{ $view }”: u ziet dan wie het heeft, met een verzoek aan ieder.
mail-footer = Verzonden door ORI Inspector. U krijgt één bericht als iets begint, en één als het voorbij is.
kind-feed-failing = Feed werkt niet
kind-finding = Bevinding

## The status site

board-title = Stand van de raadsfeeds
board-made = Gemaakt op { $made }. De volgende ronde is gepland op { $next }. Is dat lang voorbij, dan is de bewaking gestopt en is deze pagina verouderd.
board-attention = { $n ->
    [one] { $n } van de { $total } organisaties vraagt aandacht.
   *[other] { $n } van de { $total } organisaties vragen aandacht.
}
board-unknown = Van { $n } van de { $total } organisaties is de stand niet bekend.
board-fine = In wat is gecontroleerd zijn geen problemen gevonden.
board-by-state = Per toestand
board-state = Toestand
board-supplier = Leverancier of feed
board-needing-attention = Vragen aandacht
board-all = Alle organisaties
board-updated = Bijgewerkt
board-history = Laatste 90 dagen
board-history-words = Dagen actueel: { $current }. Achter: { $behind }. Niet bekend: { $unknown }.
board-history-detail = De oudste dag staat links. Een dag telt als achter als één ronde van die dag dat zag.
board-last-read = Laatst gelezen
board-last-checked = Laatste grondige controle
board-never = Nog niet
board-documents = De inhoud van stukken
board-not-screened = Niet bekeken.
board-screened = { $n ->
    [0] Nieuwe worden gescreend.
    [one] Nieuwe worden gescreend; één van deze feed was niet helemaal te lezen.
   *[other] Nieuwe worden gescreend; { $n } van deze feed waren niet helemaal te lezen.
}
board-open-findings = Open bevindingen
board-no-findings = Geen, in wat is gecontroleerd.
board-private-findings = Een deel wordt hier niet beschreven, omdat dat kan leiden naar een stuk dat niet openbaar hoort te zijn.
board-findings-unknown = Niet bekend.
board-whole-feed = van de hele feed
board-alerts = Meldingen
board-atom = Meldingen als Atom
board-no-alerts = Er staat geen melding open.
board-since = Sinds { $moment }
board-footer = Gemaakt door ORI Inspector. Tijden zijn Nederlandse tijd. Deze pagina’s zeggen nooit welk document lekt.
standing-leak = Mogelijk lek
standing-findings = Heeft bevindingen
standing-reading = Nog niet helemaal gecontroleerd
says-findings = De feed van { $name } heeft open bevindingen.
says-unsettled = Nog niet alles wat { $name } heeft ingetrokken, is weg gezien.

## The command

watch-round = { $feeds } bewaakt; { $alerts }.
watch-feeds = { $n } { $n ->
    [one] feed
   *[other] feeds
}
watch-open-alerts = { $n } { $n ->
    [one] melding staat open
   *[other] meldingen staan open
}
watch-failing-once = Deze ronde niet te lezen: { $feeds }
watch-undelivered = Niet bezorgd bij { $to }: { $cause }. Volgende ronde wordt het opnieuw geprobeerd.
watch-the-webhook = de webhook
watch-rows-skipped = Deze rijen van de lijst bevatten geen adres: { $rows }
watch-unmatched = { $to } moet horen van “{ $organisation }”, maar geen bewaakte feed heeft die organisatie.
watch-config-wrong = { $file }, regel { $line }: { $cause }
watch-config-advice = Er is niets gestart. De handleiding geeft op de pagina over bewaken een volledig voorbeeld.
watch-bad-webhook = Het adres van de webhook moet beginnen met https:// of http://.
watch-running = Een ander proces bewaakt deze lijst al met deze cache.
watch-running-advice = Laat het afmaken, of stop het eerst.
watch-cannot-write = { $file } kan niet worden geschreven: { $cause }
watch-cannot-write-advice = Controleer de rechten en de vrije ruimte van de map. Meldingen gaan nog uit, en kunnen worden herhaald.
watch-state-damaged = { $file } bevat wat de bewaking onthoudt, en is niet te lezen.
watch-state-newer = { $file } is geschreven door een nieuwere versie.
watch-state-advice = Verplaats het om opnieuw te beginnen. De kopieën en zaken blijven, en open meldingen worden nog eens verstuurd.
