//! A problem inside the caller's own serde data.
//!
//! In a readable format it has the shape of the JSON document. A compact format may not describe
//! itself, as that shape requires, so there it is the document's text.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_transcode::transcode;

use super::write::write_with;
use crate::{Cost, Problem};

impl Serialize for Problem {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut text = Vec::new();
        write_with(self, &mut text, exactly).map_err(ser::Error::custom)?;
        let text = String::from_utf8(text).map_err(ser::Error::custom)?;
        if serializer.is_human_readable() {
            transcode(&mut serde_json::Deserializer::from_str(&text), serializer)
        } else {
            serializer.serialize_str(&text)
        }
    }
}

impl<'de> Deserialize<'de> for Problem {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = if deserializer.is_human_readable() {
            serde_json::to_string(&serde_transcode::Transcoder::new(deserializer))
                .map_err(de::Error::custom)?
        } else {
            String::deserialize(deserializer)?
        };
        super::read(&text).map_err(|error| de::Error::custom(error.cause()))
    }
}

/// A string unless it is an integer, since any other number would pass through a float.
fn exactly(cost: &Cost) -> String {
    let text = cost.to_string();
    match text.parse::<i64>() {
        Ok(_) => text,
        Err(_) => format!("{text:?}"),
    }
}
