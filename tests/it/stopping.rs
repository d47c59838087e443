//! A program that embeds the library can stop it, and outlives a truncated input.

use std::{fs, io, num::NonZeroUsize, sync::mpsc};

use handmill::{
    Stop,
    bridge::{self, System},
    bulk::{Error, Input, RowFormat},
};

use crate::case;

#[test]
fn a_job_that_is_not_stopped_gives_its_result() {
    let odds = Stop::default().run(2, || bridge::odds(&System::contest())).unwrap();
    assert_eq!(odds.unwrap().cases(), 635_013_559_600);
}

#[test]
fn an_exact_count_does_not_run_to_its_end() {
    let (stop, mut has_ended) = (Stop::default(), false);
    let job = || {
        stop.request();
        bridge::odds(&System::contest());
        has_ended = true;
    };
    assert_eq!((stop.run(2, job).unwrap(), has_ended), (None, false));
}

#[test]
fn a_run_that_waits_for_input_stops() {
    /// Asks for the stop, and then blocks until the test is over.
    struct Silent(Stop, mpsc::Receiver<()>);
    impl io::Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            self.0.request();
            Ok(self.1.iter().count())
        }
    }
    let (stop, (_sender, receiver), mut end) = (Stop::default(), mpsc::channel(), None);
    let hands = bridge::read_hands([Input::reader("pipe", Silent(stop.clone(), receiver))]);
    stop.run(2, || end = Some(bridge::stats(hands, &System::contest()))).unwrap();
    assert!(matches!(end, Some(Err(Error::Stopped))));
}

#[cfg(unix)]
#[test]
fn a_truncated_file_is_an_error_even_if_invalid_cases_are_skipped() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hands");
    for skip_invalid in [false, true] {
        fs::write(&path, case("bridge-every-rule.txt").repeat(500)).unwrap();
        let hands = bridge::read_hands([Input::path(&path)])
            .skip_invalid(skip_invalid)
            .chunk_size(NonZeroUsize::new(16 << 10).unwrap())
            .on_progress(|_| drop(fs::File::create(&path)));
        let end = bridge::write_bids(hands, &System::contest(), RowFormat::Csv, io::sink());
        assert!(end.unwrap_err().to_string().contains("hands: an input file was truncated"));
    }
}
