## Signals

signal-bsn = Burgerservicenummer (BSN)
signal-identity-document = Paspoort of identiteitskaart
signal-hidden-text = Onzichtbare tekst die wel te kopiëren is
signal-contact-details = Gegevens van een particulier
signal-marked-confidential = Gemarkeerd als geheim of vertrouwelijk
signal-file-differs = Het bestand wijkt af van de checksum of omvang in de feed

## A document

screened-flagged = Moet worden bekeken
screened-harmless = Bekeken, onschuldig
screened-unread = Niet gelezen
screened-partly-read = Deels gelezen
screened-clean = Geen signaal gevonden
screened-on-pages = { $what } (p. { $pages })
screened-document = Document
screened-state = Uitkomst
screened-signals = Signalen
screened-link = Link

## Why something was not read

not-read-password = Vraagt om een wachtwoord
not-read-damaged = Beschadigd
not-read-empty = Bevat geen tekst
not-read-unknown-format = Een onleesbaar formaat; sla het op als pdf
not-read-not-the-file = Een webpagina of melding in plaats van het bestand
not-read-too-large = Te groot
not-read-too-many-pages = Te veel pagina's
not-read-unpacks-too-large = Uitgepakt te groot
not-read-too-deep = Te diep genest
not-read-too-complex = Te veel letters, vormen of cellen
not-read-picture = Een scan, of een afbeelding waarin tekst kan staan
not-read-unknown-letters = De lettertypen zeggen niet welke letters ze tekenen
not-read-attachments = Bevat andere bestanden
not-read-hidden-layers = Heeft uitgeschakelde lagen
not-read-floating-shape = Een vorm bedekt mogelijk tekst; controleer het als pdf
not-read-ocr-failed = De tekstherkenning is mislukt
not-read-timed-out = Het lezen duurde te lang
not-read-out-of-memory = Het lezen kostte te veel geheugen
not-read-crashed = De lezer liep erop vast
not-read-cannot-open = Kan niet worden geopend
not-read-no-file = De feed geeft geen adres van een bestand
not-read-not-fetched = Niet opgehaald
not-read-not-screened-yet = Nog niet gecontroleerd

## The verdict

screening-no-documents = Er zijn geen documenten om te controleren.
screening-flagged = { $flagged ->
    [one] 1 document moet
   *[other] { $flagged } documenten moeten
} worden bekeken, van de { $total }.
screening-nothing-read = Er is geen document gelezen, dus er is niets bekend.
screening-only-harmless = In wat is gelezen is geen signaal gevonden, op { $n } als onschuldig gemarkeerd na.
screening-all-clean = Er is geen signaal gevonden in { $n ->
    [one] het document
   *[other] de { $n } documenten
}.
screening-none-in-what-was-read = In wat is gelezen is geen signaal gevonden.
screening-caveat = Er is alleen naar zes signalen gezocht. Ook een document zonder die signalen kan persoonsgegevens bevatten.
gap-documents-unread = { $n ->
    [one] 1 document is
   *[other] { $n } documenten zijn
} niet of maar deels gelezen.

## Errors

screen-no-meeting = De feed heeft geen gepubliceerde vergadering met dat id of die link.
screen-no-document = De feed heeft geen gepubliceerd document met dat id of die link.
screen-ambiguous = Dat id past op meer dan één.
screen-id-advice = Geef de hele sleutel, zoals gm0363/Informatieobject/1234, of de link die de feed ervoor heeft.
screen-not-flagged = De huidige versie van { $key } heeft geen signaal om te markeren.
screen-not-flagged-advice = Misschien is het gewijzigd sinds u keek. Controleer het eerst.

## The command line

cli-screening = Controleren: { $done } van de { $total } documenten
cli-screen-ocr-hint = Voeg --ocr toe om scans en afbeeldingen te lezen.
cli-screen-more = Nog { $n } zijn niet helemaal gelezen; --format csv noemt ze allemaal.
cli-no-tesseract = Voor --ocr is Tesseract met Nederlands nodig, en dat is niet gevonden.
cli-no-tesseract-advice = Op Debian of Ubuntu: sudo apt install tesseract-ocr tesseract-ocr-nld. Op macOS: brew install tesseract tesseract-lang. Kies op Windows Dutch in het installatieprogramma van Tesseract en zet de map in PATH.
cli-screen-needs-feed = --meeting, --since, --until, --harmless, --not-harmless, --again en --offline zijn voor een feed.
cli-screen-needs-feed-advice = Laat ze weg, of geef één adres in plaats van bestanden.
cli-no-files = Er staan geen bestanden in die map.
cli-no-files-advice = Geef de bestanden die u wilt controleren, of een map waarin ze staan.

## The page

screening = Screenen
screen-now = { $n ->
    [one] Screen 1 document
   *[other] Screen { $n } documenten
}
screen-now-detail = Haalt de bestanden één voor één op, de nieuwste eerst, en zoekt naar BSN’s, identiteitsbewijzen, persoonsgegevens en tekst onder een zwart vlak. Er wordt geen bestand en geen gevonden gegeven bewaard. Scans en afbeeldingen leest alleen de opdrachtregel, met --ocr.
screening-progress = { $done } van { $total } documenten
screened-count = { $n } gescreend
screen-meeting = Screen de documenten
screening-of-meeting = De documenten van
all-documents = Alle documenten
mark-not-harmless = Toch bekijken
page-short = p. { $n }
flagged-count = { $n ->
    [one] Eén document moet worden bekeken
   *[other] { $n } documenten moeten worden bekeken
}
flagged-detail = Bij het screenen is een signaal gevonden, zoals een BSN of tekst onder een zwart vlak.
screen-own = Screen stukken vóór publicatie
screen-own-offer = Zoek naar BSN’s en tekst onder zwarte vlakken. De bestanden blijven op dit apparaat.
screen-own-detail = Kies bestanden (PDF, Word, Excel, ODF of tekst), of sleep ze hierheen. Ze verlaten dit apparaat niet, en er wordt niets van bewaard.
choose-files = Kies bestanden
