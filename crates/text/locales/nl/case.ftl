## Cases

cases = Zaken
cases-intro = Een zaak wordt vanzelf opnieuw nagetrokken zolang deze app open is, tot het stuk overal weg is.
cases-none-cli = In deze kopie is geen zaak geopend.
cases-open = { $n ->
    [one] Eén open zaak
   *[other] { $n } open zaken
}
says-open-cases = { $n ->
    [one] Eén zaak van { $name } staat nog open.
   *[other] { $n } zaken van { $name } staan nog open.
}
case-title = Zaak: { $what }
case-open = Als zaak bijhouden
case-see = Naar de zaak
case-absent = Dit stuk heeft nog geen zaak.
case-absent-advice = Open er een zonder --offline, --close of gegevens.
case-reopen = Weer oppakken
case-close = Niet meer bijhouden
case-see-trace = Bekijk alle plekken, en het bewijs
stage-still-there = Ingetrokken, en nog openbaar
stage-not-retracted = Nog niet ingetrokken
stage-on-its-way = De intrekking is onderweg
stage-unknown = Niet bekend of het weg is
stage-closed-by-user = Niet meer bijgehouden, en niet weg gezien
stage-gone-where-checked = Weg, voor zover te controleren
stage-gone = Overal in deze keten weg
case-reference = Zaaknummer
case-discovered = Ontdekt
case-opened = Zaak geopend
case-closed = Zaak gesloten
case-looked = Laatst bekeken
case-given = { $value } (opgave van de gebruiker)
case-holders = Wie het heeft of had
case-file-server = Bestandsserver { $host }
case-published = Gepubliceerd
case-request-sent = Verzoek verstuurd
case-retracted = Ingetrokken
case-last-seen = Laatst daar gezien
case-gone = Voor het eerst weg gezien
case-unchecked = Niet vastgesteld
case-seen-in = Waar het toen stond
case-in-feed = Tijd in de feed
case-longest = Tijd openbaar, ten hoogste
case-not-yet = Nog niet
case-requests = Verzoeken
case-requests-detail = De app verstuurt zelf niets.
case-facts = Uw eigen gegevens
case-facts-detail = Ze komen op het feitenblad. Schrijf hier geen namen of andere persoonsgegevens.
case-sent-to = Verzoek verstuurd aan { $holder }
case-save = Opslaan
case-saved = Opgeslagen.
case-unknown-holder = “{ $holder }” is geen houder in deze zaak.
case-unknown-holder-advice = Kies uit: { $holders }
fact-sheet = feitenblad
fact-sheet-download = Download het feitenblad
fact-sheet-title = Feitenblad: { $what }
fact-sheet-method = De tijden van publicatie en intrekking zijn die van de feeds zelf. “Voor het eerst weg gezien” is de eerste keer dat die houder het niet meer had; het kan dus eerder weg zijn geweest. Alleen de genoemde feeds zijn bekeken; wie het heeft gedownload, is niet te zien.
fact-sheet-partly = Een plek was niet te controleren, of een geschiedenis die het mag bewaren doet dat nog.
fact-sheet-disclaimer = Dit blad bevat geen inhoud. Het is geen juridisch advies, en zegt niet dat aan enige plicht is voldaan.
case-request-subject = Verzoek om { $what } te verwijderen
case-request-intro = Dit gaat over { $key }, dat niet openbaar hoort te zijn.
case-request-source = Wilt u het intrekken met een redact, zodat het ook uit de geschiedenis van de feed verdwijnt, het op deze plekken weghalen, en ons laten weten wanneer dat is gebeurd?
