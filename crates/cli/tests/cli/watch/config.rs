//! What is refused at the start.

use std::fs;

use super::listed;

const MAIL: &str = "[mail]\nhost = 'mail.example'\nfrom = 'ori@example.org'\n";
const RECIPIENT: &str = "[[recipients]]\nto = 'griffie@example.org'\n";

#[test]
fn a_wrong_configuration_is_refused_with_its_line_before_any_request() {
    let (user, [council]) = listed();
    let cases = [
        ("\n\nintervall = '5m'".to_owned(), 3, "intervall"),
        ("interval = 'soon'".into(), 1, "expected a time"),
        ("screen = true\nalert-on = 'all'".into(), 2, "all"),
        ("screen = true\n[mail".into(), 2, "]"),
        (format!("# Post\n{RECIPIENT}"), 2, "needs a [mail]"),
        (MAIL.into(), 1, "[[recipients]]"),
        (format!("{MAIL}[[recipients]]\nto = 'griffie'"), 5, "one mail address"),
        (format!("{MAIL}{RECIPIENT}lang = 'de'"), 6, "\"nl\" or \"en\""),
        (format!("{MAIL}{RECIPIENT}{RECIPIENT}"), 6, "twice"),
        (format!("{MAIL}{RECIPIENT}organisations = []"), 4, "empty"),
        (format!("{MAIL}password = 'geheim'\n{RECIPIENT}"), 4, "password-file"),
        (format!("{MAIL}username = 'ori'\n{RECIPIENT}"), 4, "ORI_INSPECTOR_SMTP_PASSWORD"),
        (format!("{MAIL}username = 'ori'\npassword-file = 'geheim'\n{RECIPIENT}"), 5, "cannot be read"),
        (format!("{MAIL}security = 'none'\nusername = 'ori'\n{RECIPIENT}"), 5, "without encryption"),
        (MAIL.replace("mail.example", "mail.example:25") + RECIPIENT, 2, "port"),
    ];
    for (text, line, cause) in cases {
        // As Notepad saves it.
        fs::write(user.path("watch.toml"), format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
        let error = user.error("watch feeds.txt --once --config watch.toml");
        let message = error["message"].as_str().unwrap();
        assert!(
            message.starts_with(&format!("watch.toml, line {line}: ")) && message.contains(cause),
            "{text}: {message}"
        );
        assert!(error["code"] == "bad_config" && !message.contains("geheim"));
    }
    let error = user.error("watch feeds.txt --once --webhook hooks.example/t0ken");
    assert!(error["code"] == "bad_config" && !error.to_string().contains("t0ken"));
    assert_eq!(user.error("watch feeds.txt --once --site feeds.txt")["code"], "output");
    assert_eq!(user.error("watch lijst.txt --once")["code"], "input");
    assert_eq!(council.server().requests, 0);
}

#[test]
fn a_state_that_is_damaged_or_newer_is_refused_and_left_as_it_is() {
    let (user, [_council]) = listed();
    user.text("watch feeds.txt --once");
    let mut files = fs::read_dir(user.path("cache")).unwrap().map(|entry| entry.unwrap().path());
    let state = files.find(|path| path.extension().is_some_and(|extension| extension == "json")).unwrap();
    for (text, code) in [("{\"format\":1,\"fee", "cache_damaged"), ("{\"format\":2}", "cache_newer")] {
        fs::write(&state, text).unwrap();
        assert_eq!(user.error("watch feeds.txt --once")["code"], code);
        assert_eq!(fs::read_to_string(&state).unwrap(), text);
    }
}

#[test]
fn a_recipient_whose_organisation_no_feed_has_is_pointed_out() {
    let (user, [_council]) = listed();
    fs::write(user.path("watch.toml"), format!("{MAIL}{RECIPIENT}organisations = ['GM0001', 'Zandwijk']")).unwrap();
    let (_, said) = user.texts("watch feeds.txt --once --config watch.toml");
    assert!(said.contains("“Zandwijk”") && !said.contains("GM0001"), "{said}");
}
