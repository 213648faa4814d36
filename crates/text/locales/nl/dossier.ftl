## A period's table

span-public = Openbaar
span-delay = Vertraging
span-at-least = minstens { $duration }

## Making a dossier

fingerprint = Vingerafdruk
dossier-chain = Nagetrokken feeds
dossier-ledger-lacking = De waarnemingen van { $feed } staan niet in dit dossier, omdat de kopie waarin is gezocht niet beschikbaar is.
dossier-keep-fingerprint = Leg de vingerafdruk nu vast, los van het dossier: in het zaaksysteem, of in een bericht aan wie het dossier krijgt.
fingerprint-proves = Dezelfde vingerafdruk bewijst dat elk bestand in het dossier byte voor byte is wat het was toen die vingerafdruk werd vastgelegd, en dat er geen bestand bij is gekomen of af is gegaan.
fingerprint-proves-not = Hij bewijst niet wie het dossier heeft gemaakt of wanneer, dat de feeds echt zo hebben geantwoord, of dat de oordelen nu nog gelden. Het is geen handtekening: iedereen kan een ander dossier maken, met een eigen vingerafdruk. Hij telt dus alleen als u hem langs een andere weg hebt gekregen dan het dossier.
dossier-readme-files =
    data/report.html: het rapport, om te lezen en af te drukken
    data/report.json: hetzelfde voor programma's, met elk verzoek
    data/table.csv: een rij per intrekking, met hoe lang het openbaar was en de vertraging
    data/ledger.ndjson: de records waarop de oordelen rusten, zonder hun inhoud
    data/dossier.json: de reikwijdte en de oordelen van hierboven
dossier-readme-verify = Dit is een BagIt-pakket (RFC 8493). “ori-inspector verify” controleert het, net als elk programma dat BagIt kent. De vingerafdruk is de SHA-256 van tagmanifest-sha256.txt, niet van de ZIP. Hij kan niet in het dossier zelf staan: vraag hem aan de maker. De vingerafdruk telt alleen samen met die controle.

## Verifying one

dossier-is-that-one = Het dossier is ongeschonden, en het is het dossier met deze vingerafdruk.
dossier-intact = Het dossier is ongeschonden: de bestanden kloppen met de eigen controlegetallen.
dossier-intact-advice = Wie een bestand wijzigt, kan ook die controlegetallen vernieuwen. Alleen als de vingerafdruk gelijk is aan die de maker heeft vastgelegd, is dit byte voor byte diens dossier.
dossier-changed = Het dossier is niet meer zoals het is gemaakt.
dossier-changed-advice = De oordelen worden niet getoond. Ook opnieuw opslaan, bijvoorbeeld vanuit een spreadsheet, wijzigt een bestand. Ga terug naar de ZIP zoals u die kreeg, of vraag de maker erom.
dossier-other = Dit is niet het dossier met die vingerafdruk.
dossier-other-advice = De oordelen worden niet getoond. Het is een ander dossier, of het is gewijzigd en de controlegetallen ook. Ga na of u de vingerafdruk van het dossier hebt; dat is niet het controlegetal van de ZIP.
dossier-expected = Verwacht
dossier-ignored = Geen deel van het dossier, en achtergelaten door het besturingssysteem: { $files }
dossier-file-changed = Gewijzigd
dossier-file-missing = Ontbreekt
dossier-file-added = Toegevoegd
dossier-file-duplicate = Staat meer dan eens in de ZIP
dossier-file-unreadable = Is niet uit te pakken
dossier-file-other = Heeft een andere vingerafdruk

## Refusals

dossier-foreign = Dit is geen dossier van ORI Inspector.
dossier-foreign-advice = Kies de ZIP van het dossier zelf, of de map waarin die is uitgepakt.
dossier-several = Hierin zit meer dan één dossier.
dossier-several-advice = Controleer de map van elk dossier apart.
dossier-damaged = Deze ZIP is beschadigd of afgebroken.
dossier-damaged-advice = Haal hem opnieuw op. Pakt een ander programma hem nog uit, controleer dan die map.
dossier-locked = Deze ZIP heeft een wachtwoord, of is op een ongebruikelijke manier ingepakt.
dossier-locked-advice = Pak hem uit en controleer de map.
dossier-too-large = Dit is groter dan een dossier kan zijn: uitgepakt { $megabytes } MB, in { $files } bestanden.
dossier-too-large-advice = Kies om te controleren alleen de ZIP of de map van het dossier. Kies om er een te maken een kortere periode of minder organisaties.
dossier-newer = Dit dossier is gemaakt met een latere versie van ORI Inspector.
dossier-newer-advice = Controleer het met die versie. Elke browser opent data/report.html uit het dossier.
dossier-download = Download een dossier
dossier-not-made = Het dossier kon niet worden gemaakt.
verify-title = Controleer een dossier
verify-offer = Zie wat het bewijs van een collega zegt, en of er een byte aan is veranderd.
verify-detail = Kies de ZIP van het dossier, of sleep die hierheen. Hij verlaat dit apparaat niet.
verify-fingerprint-label = De vingerafdruk die de maker heeft vastgelegd, als u die hebt
verify-no-fingerprint = Dat is geen vingerafdruk: die heeft 64 tekens, van 0 tot 9 en van a tot f.
