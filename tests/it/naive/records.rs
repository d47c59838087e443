//! PBN and LIN, read a character and a pair at a time. Each reader gives the boards before the first
//! error, and the line of that. They take the well-formed pieces that the tests put together, and
//! a few faults.

use std::collections::HashMap;

/// A label, a dealer's initial, a vulnerability, and a deal as it was written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Board {
    pub label: String,
    pub dealer: String,
    pub vulnerable: String,
    pub deal: String,
}

pub type Boards = (Vec<Board>, Option<usize>);

type Tags = Vec<(String, String)>;

fn line_of(text: &str, rest: &str) -> usize {
    text[..text.len() - rest.len()].matches('\n').count() + 1
}

/// `text` has LF for every line ending.
pub fn pbn(text: &str) -> Boards {
    let (mut paragraphs, mut rest, mut error) = (vec![Tags::new()], text, None);
    let mut is_in_section = false;
    while let Some(first) = rest.chars().next() {
        let line = rest.split('\n').next().unwrap();
        let starts_line =
            text[..text.len() - rest.len()].chars().last().is_none_or(|last| last == '\n');
        let len = if starts_line && (line.trim().is_empty() || line.starts_with("% PBN")) {
            paragraphs.push(Tags::new());
            is_in_section = false;
            rest.len().min(line.len() + 1)
        } else if first == ';' || first == '%' && starts_line {
            line.len()
        } else if first == '{' {
            let hides_deal = |comment: &str| comment.contains('{') && comment.contains("[Deal ");
            match rest.find('}').filter(|&end| !hides_deal(&rest[1..end])) {
                Some(end) => end + 1,
                None => 0,
            }
        } else if first == '[' {
            let (name, after) = rest[1..].split_once('"').unwrap();
            let (value, after) = string(after);
            is_in_section = ["auction", "scoretable"].contains(&&*name.trim().to_lowercase());
            paragraphs.last_mut().unwrap().push((name.trim().to_lowercase(), value));
            rest.len() - after.split_once(']').unwrap().1.len()
        } else if first == '"' && is_in_section {
            rest.len() - string(&rest[1..]).1.len()
        } else {
            usize::from(first.is_whitespace() || is_in_section && !line.contains("..."))
        };
        if len == 0 {
            error = Some(line_of(text, rest));
            break;
        }
        rest = &rest[len..];
    }

    let mut boards = Vec::new();
    let (mut last, mut holding) = (HashMap::new(), HashMap::new());
    for game in paragraphs.iter().flat_map(|tags| games(tags)) {
        let mut value = |name: &'static str| match game.iter().find(|tag| tag.0 == name) {
            None => holding.get(name).cloned().unwrap_or_default(),
            Some((_, value)) => {
                holding.remove(name);
                if let Some(held) = value.strip_prefix("##") {
                    holding.insert(name, held.to_owned());
                }
                if value != "#" {
                    last.insert(name, value.trim_start_matches('#').to_owned());
                }
                last.get(name).cloned().unwrap_or_default()
            }
        };
        let [label, dealer, vulnerable, deal] =
            ["board", "dealer", "vulnerable", "deal"].map(&mut value);
        boards.extend((deal.len() > 1).then_some(Board { label, dealer, vulnerable, deal }));
    }
    (boards, error)
}

/// A string's value and what follows it, given what follows its first quote.
fn string(text: &str) -> (String, &str) {
    let (mut value, mut characters) = (String::new(), text.chars());
    loop {
        match characters.next().unwrap() {
            '"' => return (value, characters.as_str()),
            '\\' => value.extend(characters.next()),
            other => value.push(other),
        }
    }
}

/// A paragraph with several deals is several games. The next one starts at the first tag after a
/// deal that the game has had, or at `Event`.
fn games(tags: &[(String, String)]) -> Vec<&[(String, String)]> {
    const READ: [&str; 5] = ["board", "dealer", "vulnerable", "deal", "event"];
    let Some(deal) = tags.iter().position(|tag| tag.0 == "deal") else { return vec![tags] };
    let restarts = |&index: &usize| {
        let (name, _) = &tags[index];
        let is_repeated = tags[..index].iter().any(|earlier| earlier.0 == *name);
        name == "event" || READ.contains(&&**name) && is_repeated && tags[index] != tags[deal]
    };
    match (deal + 1..tags.len()).find(restarts) {
        Some(next) if tags[next..].iter().any(|tag| tag.0 == "deal") => {
            [vec![&tags[..next]], games(&tags[next..])].concat()
        }
        _ => vec![tags],
    }
}

/// `text` has LF for every line ending. A heading is `Board` and a number, and links are to a `lin`
/// with `%7C` for its bars.
pub fn lin(text: &str) -> Boards {
    // Each board's pairs, with their lines. `qx` and links part them for certain.
    let (mut runs, mut rest, mut error) = (vec![Vec::new()], text.trim_start(), None);
    while !rest.is_empty() {
        let line = line_of(text, rest);
        let word = rest.split([' ', '\n']).next().unwrap();
        if let Some((_, lin)) = word.split_once("handviewer.html?lin=") {
            let deal = lin.split("%7C").nth(1).unwrap();
            runs.extend([vec![("md", deal, line)], Vec::new()]);
            rest = &rest[word.len()..];
        } else if rest.as_bytes().get(2) == Some(&b'|') {
            let (value, after) = rest[3..].split_once('|').unwrap();
            if value.ends_with("md") {
                error = Some(line);
                break;
            }
            if rest.starts_with("qx") {
                runs.push(Vec::new());
            }
            runs.last_mut().unwrap().push((&rest[..2], value, line));
            rest = after;
        } else if word.contains("...") {
            error = Some(line);
            break;
        } else {
            rest = &rest[word.len()..];
        }
        rest = rest.trim_start();
    }

    let mut boards = Vec::new();
    for run in &runs {
        for (index, &(_, deal, line)) in run.iter().enumerate().filter(|(_, pair)| pair.0 == "md") {
            let is_first = run[..index].iter().all(|pair| pair.0 != "md");
            let own =
                |key| run.iter().find(|pair| pair.0 == key && pair.2 == line).map(|pair| pair.1);
            let table =
                run.first().filter(|pair| pair.0 == "qx" && is_first).map(|pair| &pair.1[1..]);
            let named = |name: &str, names: &str| {
                names.split(' ').find_map(|pair| pair.strip_prefix(name)).unwrap().to_owned()
            };
            boards.push(Board {
                label: own("ah")
                    .map(|heading| &heading["Board ".len()..])
                    .or(table)
                    .unwrap_or("")
                    .to_owned(),
                dealer: named(&deal[..1], "1S 2W 3N 4E"),
                vulnerable: own("sv")
                    .map_or(String::new(), |letter| named(letter, "oNone nNS eEW bAll")),
                deal: deal[1..].to_owned(),
            });
        }
    }
    (boards, error)
}
