## Help

help-lead = ORI Inspector leest wat een raad als open data publiceert, en vertelt of dat actueel en compleet is en goed is ingetrokken. Het verandert niets bij de bron.
help-find = Hoe vind ik mijn organisatie?
help-find-answer = Typ de naam, de code of de website op de startpagina. Heeft ze geen eigen feed, dan krijgt u OpenBesluitvorming aangeboden. De volgende keer staat ze bovenaan de startpagina.
help-meeting = Staat een vergadering er compleet in?
help-meeting-answer = Open haar vanuit het Overzicht of onder Gepubliceerd. Boven de agenda staat of er iets ontbreekt of is ingetrokken waarnaar ze verwijst.
help-new = Wat is er veranderd?
help-new-answer = Kijk bij Gepubliceerd, Wijzigingen. Onder “Nog niet gezien” staat wat er is bijgekomen sinds u daar voor het laatst keek.
help-screen = Staat er iets online wat niet openbaar hoort te zijn?
help-screen-answer = Bij Controles, Screenen worden de documenten doorzocht op BSN’s en mislukt lakwerk. Wilt u dat vóór publicatie doen, sleep de bestanden dan op deze pagina.
help-gone = We hebben een stuk ingetrokken. Is het overal weg?
help-gone-answer = Plak de link of het kenmerk bij Ingetrokken, Natrekken. U ziet waar het nog staat, en krijgt voor elke houder een verzoek om te versturen.
help-wrong = Er klopt iets niet. Wie is aan zet?
help-wrong-answer = Dat staat bij elk punt op het Overzicht. Bij Controles, Bevindingen vindt u de uitleg, voorbeelden, een rapport en een brief aan de leverancier.
help-private = Waar blijven mijn gegevens?
help-private-answer = Op dit apparaat. Wat wordt ingetrokken, wordt ook uit uw kopie gewist; het kenmerk, de tijd en de reden blijven. Een back-up maakt u bij Technisch, Feed.

## Glossary

glossary-title = Woordenlijst
term-supplier = Leverancier
means-feed = Een openbare, genummerde lijst van alles wat een organisatie publiceert, wijzigt en intrekt.
means-bronhouder = De organisatie van wie de informatie is, en haar eigen feed.
means-aggregator = Een dienst die de informatie van veel organisaties verzamelt en opnieuw publiceert.
means-national = De landelijke aggregator. Die heeft ook organisaties zonder eigen feed.
means-supplier = Het bedrijf achter het raadsinformatiesysteem.
means-copy = Wat ORI Inspector van een feed heeft gelezen, bewaard op dit apparaat. “Bijgewerkt” betekent dat ze alles heeft wat de feed heeft, niet dat de feed actueel is.
means-current-up-to = Tot wanneer de feed zegt de informatie van een organisatie te hebben verwerkt (laatstBijgewerkt).
means-behind = De feed heeft van een organisatie al meer dan { $threshold } niets verwerkt.
means-retracted = Niet langer gepubliceerd: verwijderd of definitief gewist.
means-deleted = Ingetrokken, terwijl de oude versies in de geschiedenis van de feed blijven staan (delete).
means-redacted = Ingetrokken, en ook de oude versies moeten weg, zoals bij persoonsgegevens (redact; in de standaard “geredigeerd”).
means-trace = In elke feed die het overneemt nagaan of een ingetrokken stuk echt weg is.
means-chain = De feeds die elkaar lezen, van de bronhouder tot de laatste aggregator.
means-leak = Ingetrokken inhoud of persoonsgegevens die nog openbaar zijn.
means-findings = Punten waarop een feed zich niet aan de standaard houdt, of die een blik waard zijn.
means-unchecked = Daarover is niets bekend. Dat is niet hetzelfde als in orde.
means-id = Het nummer of de code van een vergadering of stuk in het bronsysteem (bronidentificatie).
means-record = Eén regel van een feed: één publicatie, wijziging of intrekking.
means-origin = De feed of de leverancier waar een aggregator de informatie van een organisatie vandaan haalt.
means-service-document = Wat de feed over zichzelf zegt: de organisaties, de adressen en de licentie.
means-snapshot = Alles wat nu is gepubliceerd, zonder de geschiedenis.
means-cursor = De code waarmee een lezer verdergaat waar hij was gebleven.
