//! What a child process costs.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

use crate::Outcome;

#[derive(Clone, Copy, Debug)]
pub struct Cost {
    /// User and system time of all threads.
    pub cpu_ms: f64,
    pub wall_ms: f64,
    /// The peak of resident memory. On Linux it is never below that of this process, which must so stay small.
    pub peak_mb: f64,
}

/// The binary under test, with its first arguments.
pub fn cardc(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cardc"));
    command.args(arguments);
    command
}

pub fn is_installed(program: &str) -> bool {
    Command::new(program).arg("--version").output().is_ok_and(|output| output.status.success())
}

/// Runs the command without its output. Exit status 1 is no failure, since it only tells of faults in the cards.
pub fn once(command: &mut Command) -> Outcome<Cost> {
    let start = Instant::now();
    let used = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?.wait4()?;
    let wall = start.elapsed();
    if !matches!(used.status.code(), Some(0 | 1)) {
        return Err(format!("{command:?} ended with {}", used.status).into());
    }
    Ok(Cost {
        cpu_ms: (used.rusage.utime + used.rusage.stime).as_secs_f64() * 1e3,
        wall_ms: wall.as_secs_f64() * 1e3,
        peak_mb: used.rusage.maxrss as f64 / 1e6,
    })
}

/// The median costs of some commands. They take turns, so that a busy spell of the machine falls on all alike.
pub fn medians<const N: usize>(runs: usize, mut commands: [&mut Command; N]) -> Outcome<[Cost; N]> {
    let mut costs = [const { Vec::new() }; N];
    for _ in 0..runs {
        for (command, costs) in commands.iter_mut().zip(&mut costs) {
            costs.push(once(command)?);
        }
    }
    Ok(costs.map(|costs| {
        let median = |figure: fn(&Cost) -> f64| {
            let mut figures: Vec<f64> = costs.iter().map(figure).collect();
            figures.sort_by(f64::total_cmp);
            figures[figures.len() / 2]
        };
        Cost { cpu_ms: median(|it| it.cpu_ms), wall_ms: median(|it| it.wall_ms), peak_mb: median(|it| it.peak_mb) }
    }))
}

/// As callgrind counts them. It leaves a file in `folder`.
pub fn instructions(command: &Command, folder: &Path) -> Outcome<f64> {
    let mut valgrind = Command::new("valgrind");
    valgrind.current_dir(folder).arg("--tool=callgrind").arg(command.get_program()).args(command.get_args());
    let report = String::from_utf8(valgrind.stdout(Stdio::null()).output()?.stderr)?;
    let count = report.lines().find_map(|line| line.split_once("Collected : ")).ok_or("callgrind gave no count")?;
    Ok(count.1.trim().parse()?)
}
