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

/// The punctuation of rows with columns. Every such row starts with the column `case`.
struct Dialect {
    has_header: bool,
    row_start: &'static str,
    row_end: &'static str,
    before: fn(column: &str) -> String,
    absent: &'static str,
    /// Around a text that needs no escapes.
    quote: &'static str,
    escape: fn(text: String) -> String,
}

const CSV: Dialect = Dialect {
    has_header: true,
    row_start: "",
    row_end: "\n",
    before: |_| ",".to_owned(),
    absent: "",
    quote: "",
    escape: |text| crate::escape::csv_field(&text).into_owned(),
};

const JSONL: Dialect = Dialect {
    has_header: false,
    row_start: "{\"case\":",
    row_end: "}\n",
    before: |column| format!(",\"{column}\":"),
    absent: "null",
    quote: "\"",
    escape: |text| serde_json::Value::String(text).to_string(),
};

impl RowFormat {
    const fn dialect(self) -> Dialect {
        match self {
            // Each analysis words its own sentences, which are lines like any others.
            Self::Text => Dialect { has_header: false, ..CSV },
            Self::Csv => CSV,
            Self::Jsonl => JSONL,
        }
    }

    pub(crate) fn header(self, columns: &[&str]) -> String {
        if self.dialect().has_header {
            let names = columns.iter().map(|column| self.cell(column, Value::text(column)));
            format!("case{}{}", names.collect::<String>(), self.row_end())
        } else {
            String::new()
        }
    }

    /// What stands before the case number.
    pub(crate) fn row_start(self) -> &'static str {
        self.dialect().row_start
    }

    pub(crate) fn row_end(self) -> &'static str {
        self.dialect().row_end
    }

    /// A value with all that parts it from the one before.
    pub(crate) fn cell(self, column: &str, value: Value) -> String {
        let value = match value {
            Value::Absent => self.dialect().absent.to_owned(),
            Value::Number(number) => number.to_string(),
            Value::Text(text) => (self.dialect().escape)(text),
        };
        self.before(column) + &value
    }

    /// What stands before and after a text that needs no escapes.
    pub(crate) fn around_text(self, column: &str) -> (String, &'static str) {
        let quote = self.dialect().quote;
        (self.before(column) + quote, quote)
    }

    /// What stands before a number.
    pub(crate) fn before(self, column: &str) -> String {
        (self.dialect().before)(column)
    }
}
