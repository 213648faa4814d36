//! Lists of feeds as people save them.

use ori_import::UserFile;
use ori_import::feed_list::{FeedList, ListError, MAX_FEEDS};

const FEEDS: &str = "www.eemdal.example https://ori.example/v1/?a=1 súdwest.example";

fn read(bytes: impl AsRef<[u8]>) -> Result<String, ListError> {
    Ok(FeedList::read(&UserFile::read(bytes.as_ref()))?
        .entries
        .iter()
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join(" "))
}

#[test]
fn every_way_to_save_a_list_gives_the_same_feeds() {
    let shapes = [
        "1\n2\n3",
        "\u{feff}1\r\n\r\n 2 \r\n3\r\n1\r\n",
        "1\r2\r3",
        "1, 2; 3.",
        "- Eemdal (1)\n- Regio: <2>\n- \"3\"",
        "naam,url,contact\nEemdal,1,griffie@eemdal.example\nRegio,2,\nSúdwest,3,zie contact.example",
        "sep=;\nOverzicht per 14.01.2026;;\n;;\nNAAM;Feed-URL;Bedrag\n\"Eem;dal\";1;4.50\n;;\nRegio;2;\nSúdwest;3;",
        "Gemeente\tWebsite\tFeed\nEemdal\t1\t\nRegio\telders.example\t2\nSúdwest\t3\t",
        r#"["1", "2", "3"]"#,
        r#"{"feeds": [{"naam": "E", "URL": "1", "licentie": "https://licentie.example"}, {"url": "2"}, {"domein": "3"}]}"#,
        "{\"serviceUrl\": \"1\"}\n{\"serviceUrl\": \"2\"}\n{\"serviceUrl\": \"3\"}\n",
    ];
    let feeds: Vec<_> = FEEDS.split(' ').collect();
    for shape in shapes {
        let is_alone = |at: usize| {
            [at.wrapping_sub(1), at + 1]
                .iter()
                .all(|near| shape.as_bytes().get(*near).is_none_or(|byte| !byte.is_ascii_digit()))
        };
        let filled = |(at, letter): (usize, char)| match letter {
            '1'..='3' if is_alone(at) => feeds[letter as usize - '1' as usize].to_owned(),
            _ => letter.to_string(),
        };
        let text: String = shape.char_indices().map(filled).collect();
        assert_eq!(read(&text).as_deref(), Ok(FEEDS), "{text}");
        let wide: Vec<u8> = format!("\u{feff}{}", text.trim_start_matches('\u{feff}'))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        assert_eq!(read(wide).as_deref(), Ok(FEEDS), "{text} in UTF-16");
    }
}

#[test]
fn a_list_that_cannot_be_used_says_why() {
    let many: String = (0..=MAX_FEEDS).map(|number| format!("feed{number}.example\n")).collect();
    let cases: [(&[u8], _); 8] = [
        (b"Eemdal\nWaterdam", ListError::NoAddresses),
        (b"", ListError::NoAddresses),
        (b"%PDF-1.7 www.adobe.example", ListError::OtherFormat),
        (b"PK\x03\x04 cut off", ListError::OtherFormat),
        (b"[\n\"a.example\",\n]", ListError::BrokenJson(3)),
        (b"a.example\ns\xfadwest.example", ListError::NotUtf8(2)),
        (b"[{\"naam\": \"Frysl\xe2n\",\n\"url\": \"https:\\/\\/s\xfadwest.example\"}]", ListError::NotUtf8(2)),
        (many.as_bytes(), ListError::TooMany),
    ];
    for (bytes, error) in cases {
        assert_eq!(read(bytes), Err(error));
    }
}

#[test]
fn a_row_without_an_address_is_named_and_a_narrowed_feed_stays_narrowed() {
    let list =
        FeedList::read(&UserFile::read(b"name;serviceUrl;only\nS\xfadwest;a.example;GM0001\nWaterdam;nog geen;\n"))
            .unwrap();
    assert_eq!(list.skipped, [3]);
    assert_eq!(read(list.entries[0].to_string()).as_deref(), Ok("a.example only=gm0001"));
}
