//! Serves a built site on loopback, with the headers that a real host should send.

use std::fs;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use oxhttp::Server;
use oxhttp::model::{Body, Method, Request, Response, StatusCode};
use percent_encoding::percent_decode_str;

/// Sent with every file: a worker obeys the policy on its own script, not the page's.
const SECURITY_HEADERS: [(&str, &str); 5] = [
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; \
         font-src 'self'; worker-src 'self'; connect-src http: https:; base-uri 'none'; form-action 'none'; \
         frame-ancestors 'none'",
    ),
    ("Cross-Origin-Opener-Policy", "same-origin"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("Referrer-Policy", "no-referrer"),
    ("X-Content-Type-Options", "nosniff"),
];

#[derive(clap::Args)]
pub struct Address {
    /// 0 picks a free port. Browsers keep their copies per port
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// The path under which the site is served
    #[arg(long, default_value = "/", value_parser = parse_base)]
    base: String,
}

fn parse_base(text: &str) -> Result<String> {
    let plain = |character: char| character.is_ascii_alphanumeric() || "/-_".contains(character);
    ensure!(text.chars().all(plain), "use only letters, digits, '/', '-' and '_'");
    Ok(text.split('/').filter(|part| !part.is_empty()).fold("/".to_owned(), |base, part| base + part + "/"))
}

/// Prints the site's URL as the first line of output, then serves until stopped.
pub fn serve(site: PathBuf, Address { port, base }: Address) -> Result<()> {
    ensure!(site.join("index.html").is_file(), "{} holds no site; build it with `cargo xtask site`", site.display());
    let address = free_address(port)?;
    let url = format!("http://{address}{base}");
    let server = Server::new(move |request| answer(&site, &base, request)).bind(address).spawn()?;
    println!("{url}");
    Ok(server.join()?)
}

/// oxhttp does not tell which port it got, so port 0 is resolved beforehand.
fn free_address(port: u16) -> Result<SocketAddr> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .with_context(|| format!("cannot listen on port {port}; choose another with --port"))?;
    Ok(listener.local_addr()?)
}

fn answer(site: &Path, base: &str, request: &Request<Body>) -> Response<Body> {
    let response = SECURITY_HEADERS
        .into_iter()
        .fold(Response::builder(), |response, (name, value)| response.header(name, value))
        .header("Cache-Control", "no-cache");
    let path = request.uri().path();
    let response = if request.method() != Method::GET {
        response.status(StatusCode::METHOD_NOT_ALLOWED).header("Allow", "GET").body(Body::empty())
    } else if base.strip_suffix('/') == Some(path) {
        // Without the last slash, the page's relative addresses would miss the site.
        let query = request.uri().query().map(|query| format!("?{query}")).unwrap_or_default();
        response.status(StatusCode::FOUND).header("Location", format!("{base}{query}")).body(Body::empty())
    } else if let Some(file) = path.strip_prefix(base).and_then(file_name)
        && let Ok(content) = fs::read(site.join(&file))
    {
        let media_type = mime_guess::from_path(file).first_or_octet_stream();
        response.header("Content-Type", media_type.as_ref()).body(content.into())
    } else {
        response.status(StatusCode::NOT_FOUND).header("Content-Type", "text/plain").body("Not found\n".into())
    };
    response.expect("the headers are constants or parts of a valid URL")
}

/// The file that a path below the base names, unless it leads out of the site.
fn file_name(path: &str) -> Option<PathBuf> {
    let path = if path.is_empty() { "index.html" } else { path };
    let file = PathBuf::from(percent_decode_str(path).decode_utf8().ok()?.as_ref());
    file.components().all(|part| matches!(part, Component::Normal(_))).then_some(file)
}

#[cfg(test)]
mod tests {
    use xshell::Shell;

    use super::*;

    fn get(path: &str) -> Response<Body> {
        let sh = Shell::new().unwrap();
        let folder = sh.create_temp_dir().unwrap();
        for file in ["site/index.html", "site/worker/a b.wasm", "site/boot.js", "outside.txt"] {
            sh.write_file(folder.path().join(file), file).unwrap();
        }
        answer(&folder.path().join("site"), "/sub/", &Request::get(path).body(Body::empty()).unwrap())
    }

    #[test]
    fn every_file_has_its_type_and_the_policy() {
        for (path, media_type) in [
            ("/sub/?feed=x", "text/html"),
            ("/sub/boot.js", "text/javascript"),
            ("/sub/worker/a%20b.wasm", "application/wasm"),
        ] {
            let response = get(path);
            assert_eq!(response.headers()["Content-Type"], media_type);
            assert!(response.headers().contains_key("Content-Security-Policy"));
        }
    }

    #[test]
    fn nothing_outside_the_base_or_the_site_is_served() {
        for path in ["/", "/boot.js", "/sub/worker", "/sub/../outside.txt", "/sub/%2e%2e%2foutside.txt"] {
            assert_eq!(get(path).status(), StatusCode::NOT_FOUND, "{path}");
        }
    }

    #[test]
    fn the_base_gets_its_slashes() {
        assert_eq!(get("/sub?feed=x").headers()["Location"], "/sub/?feed=x");
        assert_eq!(parse_base("some/path").unwrap(), "/some/path/");
        assert_eq!(parse_base("/").unwrap(), "/");
    }
}
