use std::mem;

use indexmap::IndexMap;

use super::{DealChecks, MergeError, Report, Row, Source, Subject, Table, flags, strata};

impl Report {
    /// Adds the counts of `other`, table by table and value by value. A table that only one of them
    /// has stays, and says how many of the [cases](Table::cases) it is about.
    ///
    /// # Errors
    /// If they count different things, or some of the same cases. Then nothing changes.
    pub fn merge(&mut self, other: &Self) -> Result<(), MergeError> {
        // Whether cases are walls or hands, and of what size, is found from the cases. An empty
        // shard or file can't tell, and must not stand in the way.
        let is_blank = |report: &Self| {
            report.cases == 0
                && report.is_sample()
                && report.subject.system.is_none()
                && report.subject.options.is_empty()
        };
        let skipped = self.skipped.checked_add(other.skipped).ok_or(MergeError::Overflow)?;
        if self.subject.game == other.subject.game && (is_blank(self) || is_blank(other)) {
            self.source.add(&other.source)?;
            if !is_blank(other) {
                *self =
                    Self { source: mem::replace(&mut self.source, Source::Exact), ..other.clone() };
            }
            self.skipped = skipped;
            return Ok(());
        }
        same_subject(&self.subject, &other.subject)?;
        if !self.is_sample() || !other.is_sample() {
            return Err(MergeError::Exact);
        }
        self.contents.check_apart(&other.contents)?;
        // One of the two may be from before contents were kept.
        self.contents.check_apart(&other.stand_in_contents())?;
        self.stand_in_contents().check_apart(&other.contents)?;
        let have_strata = [&*self, other].map(|report| !strata::names(&report.tables).is_empty());
        let [ours, theirs] = [&*self, other].map(|report| match have_strata {
            [false, false] => report.tables.clone(),
            _ => strata::or_loose(&report.tables),
        });
        let tables = joined_tables([(ours, self.cases), (theirs, other.cases)])?;
        let deals =
            DealChecks::join([(&self.deals, have_strata[0]), (&other.deals, have_strata[1])])?;
        let cases = add(self.cases, other.cases)?;
        let selectivity = self.selectivity.join(&other.selectivity)?;
        self.source.add(&other.source)?;
        let exact_share = |report: &Self| {
            report.subject.qualifying_share.filter(|_| report.selectivity.estimate(1).is_none())
        };
        let share = exact_share(self).filter(|&share| exact_share(other) == Some(share));
        (self.subject.qualifying_share, self.selectivity) =
            (selectivity.estimate(cases).or(share), selectivity);
        self.contents.add(&other.contents);
        (self.cases, self.skipped, self.tables, self.deals) = (cases, skipped, tables, deals);
        Ok(())
    }
}

fn same_subject(ours: &Subject, theirs: &Subject) -> Result<(), MergeError> {
    let same = |what, describe: fn(&Subject) -> String| {
        let (ours, theirs) = (describe(ours), describe(theirs));
        if ours == theirs { Ok(()) } else { Err(MergeError::Different { what, ours, theirs }) }
    };
    same("games", |subject| subject.game.clone())?;
    same("kinds of case", |subject| subject.counted.clone())?;
    same("systems", |subject| {
        subject
            .system
            .iter()
            .map(|system| format!("{} (rules {})", system.name, system.fingerprint))
            .collect()
    })?;
    same("options", |subject| {
        if subject.options.is_empty() { "none".to_owned() } else { flags(&subject.options) }
    })
}

fn add(ours: u128, theirs: u128) -> Result<u128, MergeError> {
    ours.checked_add(theirs).ok_or(MergeError::Overflow)
}

/// The tables of two reports, each given with its number of cases.
fn joined_tables(both: [(Vec<Table>, u128); 2]) -> Result<Vec<Table>, MergeError> {
    let all_cases = add(both[0].1, both[1].1)?;
    let mut joined = IndexMap::<String, (Table, u128)>::new();
    for (tables, cases) in both {
        for table in tables {
            let cases = table.cases.unwrap_or(cases);
            match joined.get_mut(&table.name) {
                Some((sum, summed)) => {
                    add_table(sum, table)?;
                    *summed = add(*summed, cases)?;
                }
                None => _ = joined.insert(table.name.clone(), (table, cases)),
            }
        }
    }
    let with_cases =
        |(table, cases)| Table { cases: Some(cases).filter(|&cases| cases < all_cases), ..table };
    Ok(joined.into_values().map(with_cases).collect())
}

fn add_table(sum: &mut Table, mut more: Table) -> Result<(), MergeError> {
    let total = |table: &Table| table.total().ok_or(MergeError::Overflow);
    let out_of = add(total(sum)?, total(&more)?)?;
    sum.counted = agreed(sum.counted.take(), more.counted.take())?;
    let meaning = |table: &Table| table.expression.clone().unwrap_or(table.name.clone());
    let (ours, theirs) = (meaning(sum), meaning(&more));
    if ours != theirs {
        let [ours, theirs] = [ours, theirs].map(|meaning| format!("{}={meaning}", sum.name));
        return Err(MergeError::Different { what: "tables", ours, theirs });
    }

    // Where odds are known, so are all the values. They may hold for only one of the samples, if
    // the boards of the two differ in who deals or who is vulnerable.
    let odds = |rows: &[Row]| -> IndexMap<_, _> {
        rows.iter().filter_map(|row| Some((row.value.clone(), row.expected?))).collect()
    };
    let (ours, theirs) = (odds(&sum.rows), odds(&more.rows));
    if ours != theirs {
        if sum.expression.is_none() && !ours.is_empty() && !theirs.is_empty() {
            return Err(MergeError::Mismatch);
        }
        sum.rows.iter_mut().chain(&mut more.rows).for_each(|row| row.expected = None);
    }
    let (known, mut rows) = (sum.rows.len(), IndexMap::<String, Row>::new());
    for row in sum.rows.drain(..).chain(more.rows) {
        let Some(ours) = rows.get_mut(&row.value) else {
            rows.insert(row.value.clone(), Row { out_of, ..row });
            continue;
        };
        (ours.count, ours.number) = (add(ours.count, row.count)?, agreed(ours.number, row.number)?);
        row.strata
            .into_iter()
            .for_each(|(name, count)| *ours.strata.entry(name).or_default() += count);
    }
    sum.rows.extend(rows.into_values());
    if sum.rows.len() > known {
        sum.rows.sort_by_key(|row| (row.number.is_none(), row.number));
    }
    Ok(())
}

/// The value that either side has. Fails if both have one and they differ.
fn agreed<T: PartialEq>(ours: Option<T>, theirs: Option<T>) -> Result<Option<T>, MergeError> {
    match (ours, theirs) {
        (Some(ours), Some(theirs)) if ours != theirs => Err(MergeError::Mismatch),
        (ours, theirs) => Ok(ours.or(theirs)),
    }
}
