use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::Printable;

/// A mistake in a system file, an expression or a script. It prints with its line and a caret under
/// the span.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{rendered}")]
pub struct SystemError {
    span: Range<usize>,
    message: String,
    help: Option<String>,
    rendered: String,
}

impl SystemError {
    /// The bytes of the file or the condition that it is about.
    ///
    /// ```
    /// let error = handmill::bridge::System::contest().only_where("hcp > 9 and spdes > 4").unwrap_err();
    /// assert_eq!((error.span(), error.help()), (12..17, Some("did you mean `spades`?")));
    /// ```
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// A hint on how to fix it.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }
}

/// An error with a span but no source text yet. [`render`](Self::render) turns it into a
/// [`SystemError`].
#[derive(Debug)]
pub(in crate::bridge) struct RawError {
    pub span: Range<usize>,
    pub message: String,
    pub help: Option<String>,
}

impl RawError {
    pub(in crate::bridge) fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: None }
    }

    pub(in crate::bridge) fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// For a division by zero, which `message` describes.
    pub(in crate::bridge) fn division_by_zero(span: Range<usize>, message: String) -> Self {
        Self::new(span, message)
            .with_help("test the divisor first, as in `spades > 0 and hcp / spades > 2`")
    }

    /// The error for a `word` that is not in `known`, with the nearest match as a hint.
    pub(in crate::bridge) fn unknown(
        span: Range<usize>,
        what: &str,
        word: &str,
        known: &[&str],
    ) -> Self {
        let mistake = Self::new(span, format!("unknown {what} `{word:.40}`"));
        mistake.with_help(format!("the choices are {}", known.join(", "))).with_nearest(word, known)
    }

    /// Suggests the word in `known` that `word` is probably a typo for, if there is one.
    pub(in crate::bridge) fn with_nearest(self, word: &str, known: &[&str]) -> Self {
        let word: String = word.to_lowercase().chars().take(40).collect();
        let distances = known
            .iter()
            .map(|name| (strsim::damerau_levenshtein(&word, &name.to_lowercase()), name));
        match distances
            .min()
            .filter(|&(distance, name)| distance <= name.len().div_ceil(3) && word.len() > 1)
        {
            Some((_, name)) => self.with_help(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    pub(in crate::bridge) fn render(self, origin: &str, source: &str) -> SystemError {
        let Self { span, message, help } = self;
        let snippet = Snippet::source(source)
            .path(Printable(origin).to_string())
            .annotation(AnnotationKind::Primary.span(span.clone()));
        let hint = help.as_ref().map(|help| Level::HELP.message(help));
        let report = Level::ERROR.no_name().primary_title(&message).element(snippet).elements(hint);
        let rendered = Renderer::plain().render(&[report]);
        SystemError { span, message, help, rendered }
    }
}
