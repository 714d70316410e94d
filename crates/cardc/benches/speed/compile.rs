//! The speed of `build` and `check`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::cards::Models;
use crate::measure::{self, cardc, medians};
use crate::{Outcome, path, published_sets, show, show_at_most, skip};

const FEW: usize = 4_000;
const MANY: usize = 10 * FEW;

/// The published sets, against the time that `xz` takes over the same files.
pub fn corpus(folder: &Path) -> Outcome {
    let Some(sets) = published_sets() else { return skip("there is no ../shared/corpus") };
    let (mut build, mut check) = (build(&sets, folder), check(&sets));
    if !measure::is_installed("xz") {
        let [build, check] = medians(11, [&mut build, &mut check])?;
        show("build, CPU time", build.cpu_ms, "ms");
        show("check, CPU time", check.cpu_ms, "ms");
        return skip("there is no xz to compare with");
    }
    let (mut files, joined) = (Vec::new(), folder.join("joined"));
    for set in &sets {
        files.extend(fs::read_dir(set)?.map(|entry| Ok(entry?.path())).collect::<Outcome<Vec<_>>>()?);
    }
    files.sort();
    fs::write(&joined, files.iter().map(fs::read).collect::<Result<Vec<_>, _>>()?.concat())?;
    let [xz, xz_joined, build, check] = medians(11, [&mut xz(&files), &mut xz(&[joined]), &mut build, &mut check])?;
    show("xz -6 of each file, CPU time", xz.cpu_ms, "ms");
    show("xz -6 of the files joined, CPU time", xz_joined.cpu_ms, "ms");
    for (name, cost, most) in [("build", build, 1.0), ("check", check, 2.0)] {
        show(&format!("{name}, CPU time"), cost.cpu_ms, "ms");
        show_at_most(&format!("{name}, against xz of each file"), cost.cpu_ms / xz.cpu_ms, "times", most);
        show_at_most(&format!("{name}, against xz of the files joined"), cost.cpu_ms / xz_joined.cpu_ms, "times", most);
    }
    Ok(())
}

/// Ten times the cards, in many sets and in one.
pub fn scaling(folder: &Path) -> Outcome {
    let sources = published_sets().map(Vec::from).unwrap_or_else(|| {
        println!("  there is no ../shared/corpus, so the cards are made from the example set");
        vec![path("cards/swtcg/example")]
    });
    let models = Models::read(&sources, folder)?;
    for (layout, set_size) in [("sets of 100", 100), ("one set", MANY)] {
        let (few, many) = (models.write(FEW, set_size, folder)?, models.write(MANY, set_size, folder)?);
        let commands = [("build", build(&few, folder), build(&many, folder)), ("check", check(&few), check(&many))];
        for (name, mut few, mut many) in commands {
            let [few, many] = medians(5, [&mut few, &mut many])?;
            let what = |figure: &str| format!("{name}, {layout}, {figure}");
            show(&what(&format!("CPU time of {MANY} cards")), many.cpu_ms, "ms");
            show_at_most(&what(&format!("against that of {FEW}")), many.cpu_ms / few.cpu_ms, "times", 12.0);
            show_at_most(&what(&format!("memory of {MANY} cards")), many.peak_mb, "MB", 500.0);
            show_at_most(&what(&format!("against that of {FEW}")), many.peak_mb / few.peak_mb, "times", 12.0);
        }
    }
    Ok(())
}

/// What every small call pays.
pub fn startup(_: &Path) -> Outcome {
    let mut text = cardc(&["check", "--text", "When this unit attacks, you may pay 1 Force. If you do, draw a card."]);
    let [text, set] = medians(21, [&mut text, &mut check(&[path("cards/swtcg/example")])])?;
    show("check of one text box, wall time", text.wall_ms, "ms");
    show("check of the example set, wall time", set.wall_ms, "ms");
    Ok(())
}

fn xz(files: &[PathBuf]) -> Command {
    let mut command = Command::new("xz");
    command.args(["-6", "--stdout"]).args(files);
    command
}

fn build(sets: &[PathBuf], folder: &Path) -> Command {
    let mut command = cardc(&["build", "--skip-errors", "-o"]);
    command.arg(folder.join("pool.json")).args(sets);
    command
}

fn check(sets: &[PathBuf]) -> Command {
    let mut command = cardc(&["check"]);
    command.args(sets);
    command
}
