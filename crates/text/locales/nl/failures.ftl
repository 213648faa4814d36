## Addresses

address-empty = Er is nog geen adres ingevuld.
address-no-domain = Dit is geen domein of webadres.
address-not-web = Alleen adressen met http of https kunnen worden gelezen.
address-advice = Vul het domein van de organisatie in, zoals www.gemeente.nl, of plak een link naar de feed.

## Reaching a feed

try-later = Probeer het straks opnieuw. Blijft het zo, meld het dan bij de leverancier van de feed.
tell-supplier = Dit ligt aan de feed. Meld het bij de leverancier.
offline = Dit apparaat heeft geen internetverbinding.
offline-advice = Herstel de verbinding. Bewaarde kopieën kunt u intussen gewoon bekijken.
mixed-content = Een beveiligde pagina (https) mag geen onbeveiligd adres (http) lezen.
mixed-content-advice = Probeer het adres met https, of gebruik de desktop-app of de opdrachtregel.
cors = De server antwoordt, maar de browser mag het antwoord niet lezen (CORS).
cors-advice = De feed laat browsers niet toe, of dit is een foutpagina, zoals een 502 van een gateway. De desktop-app, de opdrachtregel en deze site via “ori-inspector serve” zien het verschil. De leverancier kan browsers toelaten met de header “Access-Control-Allow-Origin: *”.
blocked-now = De server heeft waarschijnlijk een storing of is in onderhoud.
blocked-now-advice = Deze feed was eerder wel te lezen, en geeft nu een antwoord dat de browser niet mag lezen, zoals een 502 van een gateway. Blijft het zo, vraag de leverancier dan of de CORS-header is weggevallen.
unreachable = De server is niet bereikbaar.
unreachable-advice = Controleer het adres en uw verbinding, of probeer het straks opnieuw.
unreachable-in-browser = Een browser meldt hetzelfde bij een fout certificaat, een proxy die om een aanmelding vraagt, een lokaal netwerk dat hij afschermt, en een server die andere sites weert (Cross-Origin-Resource-Policy). De desktop-app en de opdrachtregel noemen de oorzaak.
dns = Deze domeinnaam is niet gevonden (DNS).
tls = De beveiligde verbinding is mislukt: het certificaat van de server wordt niet vertrouwd, of de server spreekt geen https.
tls-advice = Meld het bij de leverancier. Gebruikt uw organisatie eigen certificaten, vraag dan de beheerder die op dit apparaat te zetten.
too-many-redirects = De server blijft doorverwijzen.
private-address = Dit leidt naar een adres in een privénetwerk of op dit apparaat.
private-address-advice = Een link of een openbare feed mag daar niet heen sturen. Vertrouwt u het adres, typ het dan zelf in.
host-not-allowed = De relay van deze site mag deze server niet benaderen.
host-not-allowed-advice = Vraag de beheerder van deze site de server aan de lijst toe te voegen.
relay-down = De relay van deze site antwoordt niet.
relay-down-advice = Start “ori-inspector serve” opnieuw, of waarschuw de beheerder van deze site.
stalled = De server stuurt al een minuut niets meer, of veel te traag.
too-large = Het antwoord is groter dan 64 MiB.
too-many-records = Eén pagina bevat meer dan 100.000 records; er zijn er hoogstens 1.000 gevraagd.
cut-off = Het antwoord van de server is halverwege afgebroken.
html-for-json = De server stuurt een webpagina in plaats van JSON.
html-for-json-advice = Vaak is dat een onderhouds- of inlogpagina. Open het adres in een browser om te zien wat er staat, en meld het zo nodig bij de leverancier.
not-json = Het antwoord is geen JSON.
other-json = Het antwoord is JSON, maar niet wat een ORI-feed hier hoort te geven.
no-cursor = De feed zegt dat er meer is, maar geeft geen cursor om verder te lezen.
no-feed = Op dit adres is geen ORI-feed gevonden.
no-feed-advice = Misschien publiceert deze organisatie nog geen feed, of staat die bij de leverancier van het raadsinformatiesysteem. Vraag de griffie of de leverancier naar het adres.
no-feed-elsewhere = De meeste organisaties hebben nog geen eigen feed. Hun informatie is er vaak wel via een aggregator.
events-api = Dit is de oude /events-API (concept 0.0.1), en die is niet betrouwbaar te lezen.
events-api-advice = Die versie bladert op positie en tijd, zodat een lezer ongemerkt wijzigingen en intrekkingen kan missen. Vraag de leverancier om een feed volgens concept 0.0.2.
status-not-found = De server kent dit adres niet (HTTP { $status }).
status-refused = De server weigert toegang (HTTP { $status }).
status-refused-advice = Een ORI-feed hoort zonder inloggen leesbaar te zijn. Meld het bij de leverancier.
status-proxy = Een proxy in uw netwerk vraagt om een aanmelding (HTTP 407).
status-proxy-advice = Dat ligt niet aan de feed. Zet naam en wachtwoord in het adres van de proxy (HTTPS_PROXY), of vraag uw beheerder dit adres door te laten.
status-rate-limited = De server vraagt om een pauze (HTTP 429).
status-rate-limited-advice = Wacht even; daarna kan het lezen verder.
status-server-error = De server heeft een storing (HTTP { $status }).
status-other = De server wijst het verzoek af (HTTP { $status }).
server-says = De server zegt: “{ $detail }”

## Following a feed

cursor-loops = De feed draait in een kringetje: hij zegt dat er meer is, maar herhaalt een eerdere pagina.
endless-empty-pages = De feed blijft zeggen dat er meer is en gaf meer dan duizend lege pagina’s achter elkaar.
cursors-refused = De feed weigert steeds de cursors die hij zelf net heeft gegeven.
answer-outdated = De feed gaf een antwoord dat ouder is dan deze kopie.
answer-outdated-advice = Meestal komt dat door een cache of een server die achterloopt, en gaat het vanzelf over. De kopie blijft zoals ze is.
ends-early = De feed zegt dat hij tot nummer { $head } loopt, maar geeft niets na { $position }. Onder wat ontbreekt kan een intrekking zijn.
feed-restarted = De feed is opnieuw begonnen met nummeren.
feed-moved = Het servicedocument wijst nu naar een andere feed.
feed-moved-to = De feed is verhuisd naar { $address } en nummert zijn records daar anders.
very-large = Deze feed is erg groot: ongeveer { $records } records.
very-large-advice = Alles lezen kost veel tijd en opslag. U kunt ook één organisatie kiezen, of beginnen bij de huidige stand.

## Storage

store-full = De opslag is vol.
store-full-advice = Maak ruimte vrij of verwijder een andere kopie. Het lezen gaat daarna verder waar het was.
store-read-only = In de map met kopieën mag niet worden geschreven.
store-read-only-advice = Pas de rechten aan, of kies een andere map.
store-locked = Een ander programma werkt deze kopie al bij.
store-locked-advice = Wacht tot het klaar is, of stop het.
store-newer = Deze opslag is gemaakt met een nieuwere versie van ORI Inspector.
store-newer-advice = Gebruik de nieuwste versie. Er is niets aan de opslag veranderd.
store-damaged = De kopie is beschadigd: een deel ({ $part }) ontbreekt of is onleesbaar.
store-damaged-advice = Bij het volgende bijwerken wordt opnieuw gelezen wat de feed nog heeft. Blijft dit staan, zet dan een back-up terug of verwijder de kopie.
ledger-repaired = Op { $date } is een beschadigd deel van deze kopie opnieuw uit de feed gelezen. Wanneer die records voor het eerst zijn gezien, is niet meer bekend.
store-half-restored = Het terugzetten van een back-up is halverwege gestopt.
store-half-restored-advice = Zet de back-up opnieuw terug, of verwijder deze kopie.
store-unavailable = De opslag is niet te gebruiken ({ $detail }).
store-unavailable-advice = In een privévenster, of als sitegegevens zijn geblokkeerd, kan ORI Inspector soms niets bewaren. Gebruik een gewoon venster, en controleer of het op dit apparaat gegevens mag bewaren.
