//! The ways by which alerts leave. An alert waits in a channel's outbox until that has taken it.

use std::io::{self, Write};
use std::time::Duration;

use lettre::message::header::ContentType;
use lettre::transport::smtp::authentication::Credentials;
use lettre::{AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor};
use ori_engine::organisations_called;
use ori_engine::watch::{Alert, Event};
use ori_report::watch::alerts;
use ori_text::rfc3339;
use url::Url;

use super::config::{Mail, Recipient, Security};
use crate::arguments::Format;
use crate::context::Context;
use crate::output::{inert_json, text_line};

const MAIL_TIMEOUT: Duration = Duration::from_secs(30);

pub enum Channel<'a> {
    StandardOutput,
    Webhook(&'a Url),
    Mail(&'a Mail, &'a Recipient),
}

impl Channel<'_> {
    /// Its outbox is stored under this. A webhook's address is a secret, and one that is mended gets what waited.
    pub fn name(&self) -> String {
        match self {
            Self::StandardOutput => "stdout".into(),
            Self::Webhook(_) => "webhook".into(),
            Self::Mail(_, recipient) => recipient.to.email.to_string(),
        }
    }

    pub fn is_for(&self, alert: &Alert) -> bool {
        let Self::Mail(_, Recipient { organisations: Some(wanted), .. }) = self else { return true };
        wanted.iter().any(|wanted| !organisations_called(&alert.organisations, wanted).is_empty())
    }

    pub async fn send(&self, events: &[Event], context: &Context) -> Result<(), String> {
        match self {
            Self::StandardOutput => print(events, context).map_err(|error| error.to_string()),
            Self::Webhook(url) => ori_native::post_json(url, alerts::post(events, context.lang).to_string()).await,
            Self::Mail(mail, recipient) => {
                let (subject, body) = alerts::mail(events, recipient.lang.unwrap_or(context.lang));
                let message = Message::builder().from(mail.from.clone()).to(recipient.to.clone()).subject(subject);
                let message = message.message_id(None).header(ContentType::TEXT_PLAIN).body(body);
                let (message, server) = (message.map_err(|error| error.to_string())?, server(mail));
                // The transport's own limit covers only connecting.
                let sent = tokio::time::timeout(MAIL_TIMEOUT, async { server?.send(message).await }).await;
                sent.map_err(|error| error.to_string())?.map(drop).map_err(|error| error.to_string())
            }
        }
    }
}

fn server(mail: &Mail) -> Result<AsyncSmtpTransport<Tokio1Executor>, lettre::transport::smtp::Error> {
    type Transport = AsyncSmtpTransport<Tokio1Executor>;
    let mut server = match mail.security {
        Security::Starttls => Transport::starttls_relay(&mail.host)?,
        Security::Tls => Transport::relay(&mail.host)?,
        Security::None => Transport::builder_dangerous(&mail.host),
    };
    if let Some(port) = mail.port {
        server = server.port(port);
    }
    if let Some((name, password)) = mail.login.clone() {
        server = server.credentials(Credentials::new(name, password));
    }
    Ok(server.build())
}

fn print(events: &[Event], context: &Context) -> io::Result<()> {
    let (lang, mut out) = (context.lang, io::stdout().lock());
    match context.format {
        Format::Json => writeln!(out, "{}", inert_json(&alerts::post(events, lang).to_string()))?,
        Format::Ndjson => {
            for event in events {
                writeln!(out, "{}", inert_json(&alerts::json(event, lang).to_string()))?;
            }
        }
        _ => {
            for Event { at, happening, alert, .. } in events {
                let line = format!(
                    "{}  {}  ({})",
                    rfc3339(*at).unwrap_or_default(),
                    lang.alert(*happening, alert),
                    alert.feed_url
                );
                writeln!(out, "{}", text_line(&line))?;
            }
        }
    }
    out.flush()
}
