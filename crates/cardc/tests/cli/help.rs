//! What a newcomer reads first: the README and `--help`.

use crate::folder::Folder;

const README: &str = include_str!("../../../../README.md");

/// Every second part is in quotes.
pub fn words(call: &str) -> Vec<&str> {
    let parts = call.split('"').enumerate();
    parts.flat_map(|(n, part)| if n % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }).collect()
}

fn commands(folder: &Folder) -> Vec<String> {
    let help = folder.run("--help").exits(0).out;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    listed.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help").map(str::to_owned).collect()
}

#[test]
fn each_command_has_examples_with_options_that_it_takes() {
    let folder = Folder::new();
    assert_eq!(commands(&folder).len(), 18);
    for command in commands(&folder) {
        let help = folder.run(&format!("{command} --help")).exits(0).out;
        let (options, examples) = help.split_once("Examples").expect(&command);
        assert!(examples.contains(&format!("cardc {command}")), "{help}");
        for option in words(examples).into_iter().filter(|word| word.starts_with("--")) {
            assert!(options.contains(option), "{command} has no {option}");
        }
    }
}

#[test]
fn each_shell_is_told_each_command() {
    let folder = Folder::new();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = folder.run(&format!("completions {shell}")).exits(0).prints("skip-errors").out;
        assert!(commands(&folder).iter().all(|command| script.contains(command)));
    }
}

#[test]
fn each_command_of_the_readme_runs_in_its_order() {
    let (folder, mut current, mut count) = (Folder::new(), "", 0);
    let table = README.lines().filter(|line| line.starts_with("| "));
    for call in table.flat_map(|line| line.split('`').skip(1).step_by(2)) {
        match words(call)[..] {
            ["cd", inner] => current = inner,
            // It runs until it is stopped, and has tests of its own.
            ["cardc", "studio"] => {}
            ["cardc", ref arguments @ ..] => {
                let output = folder.command(arguments).current_dir(folder.path(current)).output().unwrap();
                assert!(output.status.success(), "{call}: {output:?}");
                count += 1;
            }
            _ => {}
        }
    }
    assert_eq!(count, 11);
}
