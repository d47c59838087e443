use std::fmt::Display;

/// How rows are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum RowFormat {
    /// A sentence for each case.
    #[default]
    Text,
    /// Comma-separated values under a header.
    Csv,
    /// A JSON object on each line.
    Jsonl,
}

/// What a column holds in one row.
pub(crate) enum Value {
    /// The column does not apply.
    Absent,
    Number(i64),
    Text(String),
}

impl Value {
    pub(crate) fn text(text: impl Display) -> Self {
        Self::Text(text.to_string())
    }

    pub(crate) fn number(number: impl Into<i64>) -> Self {
        Self::Number(number.into())
    }
}

/// The pieces of a row with columns. Every such row starts with the column `case`.
impl RowFormat {
    pub(crate) fn header(self, columns: &[&str]) -> String {
        match self {
            Self::Csv => format!("case,{}\n", columns.join(",")),
            Self::Text | Self::Jsonl => String::new(),
        }
    }

    /// What stands before the case number.
    pub(crate) fn row_start(self) -> &'static str {
        if self == Self::Jsonl { "{\"case\":" } else { "" }
    }

    pub(crate) fn row_end(self) -> &'static str {
        if self == Self::Jsonl { "}\n" } else { "\n" }
    }

    /// A value with all that parts it from the one before.
    pub(crate) fn cell(self, column: &str, value: Value) -> String {
        let value = match (value, self == Self::Jsonl) {
            (Value::Absent, true) => "null".to_owned(),
            (Value::Absent, false) => String::new(),
            (Value::Number(number), _) => number.to_string(),
            (Value::Text(text), true) => serde_json::Value::String(text).to_string(),
            (Value::Text(text), false) => crate::escape::csv_field(&text).into_owned(),
        };
        self.before(column) + &value
    }

    /// What stands before and after a text that needs no escapes.
    pub(crate) fn around_text(self, column: &str) -> (String, &'static str) {
        let quote = if self == Self::Jsonl { "\"" } else { "" };
        (self.before(column) + quote, quote)
    }

    /// What stands before a number.
    pub(crate) fn before(self, column: &str) -> String {
        if self == Self::Jsonl { format!(",\"{column}\":") } else { ",".to_owned() }
    }
}
