//! Does what `docs/guide.md` tells its reader to do, and expects the answers that it shows.

use std::fs;
use std::path::PathBuf;

use crate::folder::Folder;

const GUIDE: &str = include_str!("../../../../docs/guide.md");

/// Someone who follows the guide.
struct Reader {
    folder: Folder,
    current: PathBuf,
    edits: usize,
}

#[test]
fn the_guide_leads_from_init_to_a_lackey_file() {
    let folder = Folder::new();
    let mut reader = Reader { current: folder.path(""), folder, edits: 0 };
    let guide = GUIDE.replace("\r\n", "\n");
    for pair in guide.split("```").collect::<Vec<_>>().chunks(2) {
        let prose = pair[0];
        reader.make_changes(prose);
        match pair.get(1).and_then(|fenced| fenced.split_once('\n')) {
            Some(("console", session)) => {
                format!("\n{session}").split("\n> ").skip(1).for_each(|step| reader.type_in(step));
            }
            Some(("cards", lines)) => {
                let file = prose.rsplit_once("Add this to the end of `").unwrap().1.split('`').next().unwrap();
                reader.edit(file, |text| format!("{text}\n{lines}"));
            }
            other => assert_eq!(other, None, "the guide has a box that is not run"),
        }
    }
    assert_eq!(reader.edits, 7);
    let lackey = reader.folder.read("lanterns/LAN.txt");
    let rows: Vec<Vec<_>> = lackey.lines().map(|row| row.split('\t').collect()).collect();
    assert_eq!((rows.len(), &rows[0][..2]), (21, &["Name", "Set"][..]));
    assert!(rows.iter().any(|row| row[..2] == ["Beacon Skiff", "LAN"] && row.contains(&"Kindle 3")), "{lackey}");
    assert!(lackey.contains("Prevent 1 damage") && !lackey.contains("damange"), "{lackey}");
}

impl Reader {
    /// Heeds each sentence of the form "In `FILE`, change `OLD` to `NEW`."
    fn make_changes(&mut self, prose: &str) {
        let prose = prose.replace('\n', " ");
        for parts in prose.split('`').collect::<Vec<_>>().windows(5) {
            if let [file, ", change ", old, " to ", new] = *parts {
                self.edit(file, |text| {
                    assert_eq!(text.matches(old).count(), 1, "{old:?} in {file}");
                    text.replace(old, new)
                });
            }
        }
    }

    fn edit(&mut self, file: &str, change: impl FnOnce(&str) -> String) {
        let path = self.current.join(file);
        fs::write(&path, change(&fs::read_to_string(&path).unwrap())).unwrap();
        self.edits += 1;
    }

    /// A command, and under it the answer.
    fn type_in(&mut self, step: &str) {
        let (call, shown) = step.split_once('\n').unwrap_or((step, ""));
        match crate::help::words(call)[..] {
            ["cd", folder] => self.current.push(folder),
            ["cardc", ref arguments @ ..] => {
                let output = self.folder.command(arguments).current_dir(&self.current).output().unwrap();
                let answer = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
                assert!(matches!(output.status.code(), Some(0 | 1)), "{call}\n{answer}");
                assert!(fits(answer.trim(), shown.trim()), "{call}\nThe guide shows:\n{shown}\nIt prints:\n{answer}");
            }
            _ => panic!("the guide has an unknown command: {call}"),
        }
    }
}

/// `...` stands for any text, or for none.
pub fn fits(answer: &str, shown: &str) -> bool {
    let Some((start, rest)) = shown.split_once("...") else { return answer == shown };
    let Some(answer) = answer.strip_prefix(start.trim_end()) else { return false };
    answer.char_indices().map(|(at, _)| at).chain([answer.len()]).any(|at| fits(&answer[at..], rest.trim_start()))
}
