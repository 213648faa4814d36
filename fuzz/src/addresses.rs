//! Whatever is typed or pasted: a feed's address, a link to the site, a request to the relay, or a search.

use futures::executor::block_on;
use ori_engine::query::{Narrowing, Search};
use ori_feed::{Address, RelayRequest, When, discover, web_link};
use ori_page_logic::Route;
use url::Url;

use crate::host::{NOW, Server};

pub fn run(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let is_plain_web =
        |url: &Url| matches!(url.scheme(), "http" | "https") && url.username().is_empty() && url.password().is_none();
    if let Ok(address) = Address::parse(&text) {
        assert!(is_plain_web(address.url()));
        let again = Address::parse(address.url().as_str());
        assert_eq!(again.as_ref(), Ok(&address), "an address in a link must lead to the same copy");
        let empty_site = Server(|url: &Url| {
            assert!(is_plain_web(url) && url.origin() == address.url().origin(), "{url}");
            None
        });
        assert!(block_on(discover(&empty_site, &address, drop)).is_err());
    }
    if let Some(link) = web_link(&text) {
        assert!(["http:", "https:", "mailto:"].iter().any(|scheme| link.as_str().starts_with(scheme)), "{link}");
    }

    let route = Route::parse(&text);
    assert_eq!(Route::parse(&route.href()), route);
    let _ = (route.key(), route.record(), route.page(), route.tab());

    if let Some(request) = RelayRequest::from_query(&text) {
        assert!(matches!(request.url.scheme(), "http" | "https"), "{}", request.url);
    }
    let _ = When::parse(&text).map(When::date);
    crate::pages::search(Search { text: text.into_owned(), narrowing: Narrowing::default(), today: NOW });
}

pub fn seeds() -> Vec<Vec<u8>> {
    let texts = [
        "www.gemeente.example",
        " <https://user:secret@ris.example:8443/ori/v1/feed?cursor=x&raad=1#top> ",
        "localhost:8080/ori/v1/organisaties/gm0001/vergaderingen/1",
        "[::1]/api/export/changes?source=dorp",
        "mailto:griffie@gemeente.example",
        "?feed=ris.example&view=log&record=3&key=gm0001/Vergadering/1&from=2026-10-30&to=2026-11-01&page=2&lang=en",
        "url=https%3A%2F%2Fris.example%2F&typed=ris.example&as=head",
        "2026-03-29T02:30:00+01:00",
        "motie 7 mei 2026",
        "begroting 07-05-26 vandaag",
        "/document/17249647/2?documentId=5",
    ];
    texts.map(Vec::from).into()
}
