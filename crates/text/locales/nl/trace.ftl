## The conclusion

conclusion-blind = Zonder grond verwijderd
conclusion-blind-detail = Een aggregator heeft dit verwijderd, terwijl de feed die hij leest het nog publiceert.
conclusion-still-there = Niet overal weg
conclusion-still-there-detail = De intrekking is niet in elke feed en op elke plek doorgevoerd.
conclusion-on-its-way = Nog onderweg
conclusion-on-its-way-detail = Nog niet elke feed is aan de beurt geweest. Trek het later opnieuw na.
conclusion-feed-unread = Niet van elke feed bekend
conclusion-feed-unread-detail = Het is nergens gevonden, maar een feed of server waar het nog kan staan, was niet te lezen.
conclusion-only-in-history = Alleen in de geschiedenis gevonden
conclusion-only-in-history-detail = Na verwijderen blijven de oude versies in de geschiedenis van een feed. Moeten die ook weg, dan moet het definitief worden gewist.
conclusion-kept-in-history = Nog in een geschiedenis die niet te wissen is
conclusion-kept-in-history-detail = De inhoud moest overal weg, maar deze dienst bewaart zijn oude records, en iedereen kan ze lezen.
conclusion-gone-where-checked = Weg waar dat te controleren was
conclusion-gone-where-checked-detail = Het is nergens aangetroffen, maar niet elke plek kon worden gecontroleerd.
conclusion-gone = Overal in deze keten weg
conclusion-gone-detail = Elke plek in elke feed is gecontroleerd.
conclusion-gone-earlier-detail = Het is nergens gevonden.
trace-origin = { $operation } in { $feed } op { $moment }. Reden: { $reason }.
trace-limit = Een feed weet niet wie hem leest. Lezers die niet bij uw feeds staan, zoekmachines en webarchieven vallen hierbuiten.

## Places

place-history = Geschiedenis
place-snapshot = Snapshot
place-resource = Eigen adres
place-file = Bestand
place-references = Verwijzingen
place-copies = Eigen kopieën
place-present = Staat er nog
place-pending = Onderweg
place-unchecked = Niet gecontroleerd
place-gone = Weg
place-void = Niet van toepassing
place-reason-never-carried = Deze feed heeft het nooit gehad.
place-reason-not-in-history = De inhoud staat niet meer in de geschiedenis.
place-reason-in-history = Record #{ $number } bevat de inhoud nog.
place-reason-kept-after-delete = Record #{ $number } bevat de inhoud nog; na verwijderen mag dat.
place-reason-kept-by-service = Record #{ $number } bevat de inhoud nog: deze dienst wist zijn geschiedenis nooit.
place-reason-history-not-read = Dat deel van de geschiedenis is niet gelezen.
place-reason-not-listed = Het staat niet in de snapshot.
place-reason-listed = Het staat nog in de snapshot.
place-reason-snapshot-too-large = De snapshot is te lang om te doorzoeken. Bij volledig natrekken wordt hij helemaal gelezen.
place-reason-served = Het adres geeft de inhoud nog.
place-reason-status = Het adres antwoordt met HTTP { $status }.
place-reason-republished = Er staat nu een nieuwe versie met andere inhoud.
place-reason-republished-unchanged = De definitief gewiste inhoud is ongewijzigd opnieuw gepubliceerd.
place-reason-file-served = Het bestand staat nog op { $host }.
place-reason-file-gone = { $host } antwoordt met HTTP { $status }.
place-reason-file-refused = { $host } antwoordt met HTTP { $status } en geeft het niet meer. Of het ook is gewist, weet alleen de beheerder.
place-reason-host-fails = { $host } antwoordt HTTP { $status }, maar geeft ook geen gepubliceerde bestanden.
place-reason-file-seen-gone = Op { $moment } bleek het weg; het adres is toen gewist.
place-reason-file-is-web-page = { $host } geeft iets anders, zoals een inlogpagina of een melding. Het bestand kan daar nog achter staan.
place-reason-file-in-use = Een gepubliceerd document wijst naar hetzelfde adres op { $host }; het bestand kan dus vervangen zijn.
place-reason-file-unknown = Geen kopie heeft het adres van het bestand. Geef het op als u het weet.
place-reason-no-file = Er hoorde geen bestand bij.
place-reason-no-references = Niets wat gepubliceerd is, verwijst ernaar.
place-reason-referred = { $n ->
    [one] { $by } verwijst
   *[other] { $n } items, waaronder { $by }, verwijzen
} er nog naar.
place-reason-no-such-place = Deze dienst heeft zo'n adres niet.
place-reason-other-protocol = Verwijzingen in het eigen formaat van deze dienst worden niet nagegaan.
place-reason-feed-unread = De feed kon niet worden gelezen.
place-reason-seen-earlier = Het stond er op { $moment }, en was deze keer niet te controleren.
place-reason-copies-served = Van de { $total } adressen van de pdf, de afbeelding en het bewaarde bestand { $served ->
    [one] geeft
   *[other] geven
} er { $served } het nog.
place-reason-copies-gone = De pdf, de afbeelding en het bewaarde bestand zijn weg ({ $total } adressen geprobeerd).

## A feed in the chain

hop-began = Hier begon de intrekking.
hop-blind = Hier verwijderd, terwijl de bron het nog publiceert.
hop-passed = Doorgegeven na { $delay }.
hop-weakened = Definitief wissen werd hier gewoon verwijderen, na { $delay }.
hop-overtaken = De verwijdering is overgeslagen; de feed heeft wat daarna is gepubliceerd.
hop-stopped = Hier blijven steken: de feed noemt zich actueel, maar mist de intrekking.
hop-erased-quietly = Hier is het blijven steken: de inhoud is gewist zonder intrekking, dus de afnemers hebben niets gehoord.
hop-not-told = De vorige feed in de keten heeft de intrekking niet goed doorgegeven.
hop-on-its-way = De intrekking is nog niet aangekomen.
hop-overdue = De intrekking had er inmiddels moeten zijn.
hop-live = Hier gepubliceerd, en niet ingetrokken.
hop-retracted = Hier is het ingetrokken.
hop-unseen = De kopie mist het deel van de feed waar de intrekking zou staan.
hop-unread = Niet gelezen. { $cause }
hop-reads = Leest { $feed }.
hop-supplier = Krijgt het van de leverancier en niet uit een feed; het spoor eindigt hier.
hop-named-supplier = Krijgt het van { $supplier } en niet uit een feed; het spoor eindigt hier.
hop-loop = De herkomst leidt terug naar een feed in deze keten.
hop-too-long = De keten gaat verder, maar er worden hooguit { $n } feeds nagegaan.
hop-elsewhere = Hij leest een feed buiten deze keten.
hop-renamed = Het heeft hier een andere identiteit: { $key }.
upstream-no-address = De herkomst is geen webadres.
upstream-not-listed = Deze feed noemt de organisatie niet.
upstream-history-skipped = De kopie mist de oudere geschiedenis, waarin een intrekking kan staan.
feed-not-read = { $feed } is niet gelezen. { $cause }

## The timeline

trace-timeline = Tijdlijn
trace-public = Hoe lang het gepubliceerd was
estimated = { $value } (schatting)
public-period-ongoing = { $duration } tot nu toe
public-period-outlasted = { $published }, maar het is daar nog op te vragen: { $total }

## What cannot be traced

trace-unknown = In deze keten is geen item met dit kenmerk of deze link bekend.
trace-unknown-advice = Controleer het kenmerk, of kies de intrekking uit de lijst. Kent alleen een bron van deze feed het, geef dan de hele sleutel: code/type/id. Een link wordt herkend als een kopie het document vóór het wissen zag, of als het kenmerk erin staat.
trace-ambiguous = Dit past bij meer dan één item.
trace-ambiguous-advice = Geef een van deze sleutels op.
trace-not-retracted = { $what } is in geen van de gelezen feeds ingetrokken.
trace-not-retracted-advice = Moet het weg, trek het dan in bij de bron, in het raadsinformatiesysteem, en trek het daarna opnieuw na. Is het daar al weg, vraag dan de beheerder van deze feed het te verwijderen. U kunt al opzoeken waar het nu staat.
source-needed = Elke organisatie heeft hier een eigen feed.
source-needed-advice = Kies eerst een organisatie.

## A period

period-trace-none = In deze selectie zijn geen intrekkingen gevonden.
period-trace-none-so-far = In wat gelezen kon worden, zijn geen intrekkingen gevonden.
period-trace-complete = { $n ->
    [one] De ene intrekking is
   *[other] Alle { $n } intrekkingen zijn
} doorgevoerd waar dat te controleren was.
period-trace-complete-so-far = { $n ->
    [one] De ene gevonden intrekking is
   *[other] De { $n } gevonden intrekkingen zijn
} doorgevoerd, maar er kunnen er meer zijn.
period-trace-incomplete = { $n } van de { $total } intrekkingen { $n ->
    [one] is
   *[other] zijn
} niet afgerond.
period-trace-partly = { $n ->
    [one] Eén intrekking geldt
   *[other] { $n } intrekkingen gelden
} als afgerond, al kon een plek niet worden gecontroleerd. Een bestand kan nog online staan: open de intrekking voor de reden, en geef het adres van het bestand op als u dat hebt.
period-trace-progress = Bezig: { $traced } nagetrokken, { $done } van de { $total } organisaties
period-trace-delays = Vertraging per schakel
period-trace-delays-detail = Van een intrekking in de ene feed tot dezelfde in de volgende. Het volle deel is de mediaan, de hele balk de langste.
delay-figures = { $n } doorgegeven: mediaan { $median }, langste { $longest }
delay-lacking = { $n } niet aangekomen
period-trace-outcome = Uitkomst
period-until = Tot en met { $until }
period-from = Vanaf { $from }
period-between = Van { $from } tot en met { $until }
period-all = Alle intrekkingen
period-label = Periode
period-trace-where = Wie aan zet is

## The evidence and the request

evidence-title = Spoor van { $what }
evidence-period-title = Intrekkingen in { $name }
evidence-places = Per feed en per plek
evidence-requests = Verzoeken
evidence-requests-detail = Elke feed is eerst tot het eind gelezen. Daarna volgden deze verzoeken. Van het adres van een bestand staat hier de hash, omdat het kan verraden wat het bestand is.
evidence-read = Gelezen tot en met #{ $number } op { $moment }.
evidence-file = Headers van een bestand op { $host }; SHA-256 van het adres: { $hash }
evidence-body = SHA-256 van het antwoord: { $hash }
evidence-earlier = Eerdere uitkomsten
evidence-disclaimer = Dit rapport zegt wat op de genoemde tijden is gezien. Het bevat geen ingetrokken inhoud en is geen oordeel over naleving van de wet.
request-subject = Verzoek over de intrekking van { $what }
request-intro = Dit gaat over { $key }. { $origin }
request-seen = Op { $moment } zagen wij in uw feed, { $feed }, het volgende:
request-seen-on-host = Op { $moment } zagen wij het volgende op uw server, { $host }:
request-remove = Wilt u het op deze plekken weghalen, zorgen dat uw feed de intrekking doorgeeft, en ons laten weten wanneer dat is gebeurd?
request-remove-file = Wilt u het bestand verwijderen, en ons laten weten wanneer dat is gebeurd?
request-restore = Wilt u het opnieuw publiceren, of ons laten weten waarom het is verwijderd?

## The chain

chain = Keten
chain-sources = Leest van
chain-readers = Wordt gelezen door
chain-not-asked = Nog niet bevraagd
chain-supplier = Via de leverancier, geen feed
chain-any-supplier = Leverancier
chain-up-to = { $freshness }, tot { $moment }
chain-no-sources = Deze feed noemt geen feed die hij leest.
chain-no-readers = Geen van uw andere feeds leest deze. Open een feed die dat wel doet, dan wordt die hier getekend.
chain-unlinked = Uw andere feeds met deze organisaties, zonder herkomst die hierheen leidt: { $feeds }. Bij het natrekken van een intrekking wordt ook daar gekeken.

## The page

trace = Natrekken
trace-one = Is het overal weg?
trace-intro = Gaat na of een intrekking vanaf de bron is aangekomen in elke feed die kopieert. Feeds stroomopwaarts komen bij uw feeds te staan, met alleen de nodige organisatie. Er wordt geen bestand gedownload.
trace-label = Kenmerk (id), of link naar de pagina of het bestand
trace-named = { $what } natrekken
trace-this = Deze intrekking natrekken
trace-again = Opnieuw natrekken
trace-options = Meer opties
trace-file-label = Adres van het bestand
trace-also-label = Een andere feed die een kopie kan hebben
trace-full = Volledig: lees lange snapshots tot het eind
trace-forget = Vergeet de feeds en bestanden die ik eerder heb opgegeven
trace-busy = De keten wordt gelezen…
trace-moment = Nagetrokken op { $moment }.
trace-is-earlier = Dit is een eerdere uitkomst.
trace-results = Alle uitkomsten
trace-given-files = { $n ->
    [one] het adres van het bestand
   *[other] { $n } adressen van het bestand
}
trace-remembers = Door u opgegeven, en de volgende keer weer gebruikt: { $what }.
trace-gravest = Het is { $n } keer ingetrokken. Met deze intrekking is het het slechtst afgelopen.
trace-all-retractions = De intrekkingen ervan
trace-others = De andere intrekkingen ervan
back-to-tracing = Terug naar natrekken
request-to = Verzoek aan { $feed }
period-trace-title = Alle intrekkingen van een periode
period-trace-start = Allemaal natrekken
job-stop = Stoppen
download-ledger = Download al wat uw kopie heeft waargenomen
noun-ledger = Waarnemingen
retracted-upstream = Ingetrokken bij de bron; inhoud gewist
state-retracted-upstream = Deze feed publiceert het nog, maar een feed stroomopwaarts heeft het ingetrokken. Daarom is de inhoud uit uw kopie gewist.
export-left-out = { $n } { $n ->
    [one] item is
   *[other] items zijn
} weggelaten: van de inhoud is bekend dat die is ingetrokken, of ze was hier beschadigd.
export-has-bsn = In { $n } { $n ->
    [one] record
   *[other] records
} van dit bestand staat mogelijk een BSN. Het is zoals gepubliceerd, dus het nummer is niet afgeschermd.
chain-intro = Welke feed welke leest. Een pijl zegt hoe actueel de feed bij de punt is, volgens die feed zelf.
chain-this = Deze feed
chain-ask = Ook { $n ->
    [one] de bron
   *[other] de { $n } bronnen
} bevragen
chain-more = Nog { $n } { $n ->
    [one] bron
   *[other] bronnen
}
chain-troubled = { $n ->
    [0] Geen ervan loopt achter
    [one] Eén vraagt aandacht
   *[other] { $n } vragen aandacht
}
try-chain = Trek een intrekking na
try-chain-detail = Een verzonnen keten van drie feeds, waarin niet elke intrekking aankomt.
try-national = Bekijk wat een landelijke aggregator bewaart
try-national-detail = Een verzonnen aggregator die werkt als OpenBesluitvorming: met een haperende bron, een gat en een verwijdering die sporen naliet.

trace-public-detail = Het fletse deel van een balk ligt na het begin van de intrekking.

## Waar het nu staat

locate = Waar staat het nu?
locate-title = Waar { $what } nu staat
locate-held = Het staat in { $n } van { $total } { $total ->
    [one] feed
   *[other] feeds
}.
locate-nowhere = Het is in geen enkele feed gevonden.
locate-detail = Een intrekking moet al deze plekken bereiken.
locate-moment = Opgezocht op { $moment }.
locate-again = Opnieuw opzoeken
place-there = Aanwezig
place-not-there = Niet aanwezig
locate-in-history = Record #{ $number } bevat de inhoud.
locate-listed = Het staat in de snapshot.
locate-served = Het adres geeft de inhoud.
locate-file-served = Het bestand staat op { $host }.
locate-referred = { $n ->
    [one] { $by } verwijst
   *[other] { $n } stukken, waaronder { $by }, verwijzen
} ernaar.
