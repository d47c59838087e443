use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// A mistake in a system file or a condition. It prints with its line and a caret under the place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SystemError(String);

/// A mistake at some bytes of a source.
#[derive(Debug)]
pub(super) struct Mistake {
    pub span: Range<usize>,
    message: String,
    help: Option<String>,
}

impl Mistake {
    pub(super) fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: None }
    }

    pub(super) fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// A `what` that is none of `known`, with the nearest of them as a hint.
    pub(super) fn unknown(span: Range<usize>, what: &str, word: &str, known: &[&str]) -> Self {
        let lowercase: String = word.to_lowercase().chars().take(40).collect();
        let distance = |name: &str| strsim::damerau_levenshtein(&lowercase, name);
        let nearest = known
            .iter()
            .min_by_key(|name| distance(name))
            .filter(|name| distance(name) <= name.len().div_ceil(3));
        let help = match nearest {
            Some(name) => format!("did you mean `{name}`?"),
            None => format!("the choices are {}", known.join(", ")),
        };
        Self::new(span, format!("unknown {what} `{word}`")).with_help(help)
    }

    pub(super) fn in_source(self, origin: &str, source: &str) -> SystemError {
        let snippet = Snippet::source(source)
            .path(origin)
            .annotation(AnnotationKind::Primary.span(self.span));
        let help = self.help.map(|help| Level::HELP.message(help));
        let report =
            Level::ERROR.no_name().primary_title(self.message).element(snippet).elements(help);
        SystemError(Renderer::plain().render(&[report]))
    }
}
