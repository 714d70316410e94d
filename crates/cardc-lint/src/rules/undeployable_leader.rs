use cardc_ir::swu::{Action, CardType, Works};
use cardc_ir::walk;
use cardc_source::Diagnostic;

use crate::code::lint;
use crate::{Finding, finding, swu};

lint! {
    /// A leader has abilities on its unit side, and none that deploys it.
    ///
    /// No rule deploys a leader: its own text must. Most have
    /// `Epic Action: If you control 5 or more resources, deploy this leader.`
    Warning "undeployable-leader", swu: check
}

fn check(card: &swu::Card, _: &swu::Survey) -> Vec<Finding> {
    let is_leader = card.face.as_ref().is_some_and(|face| face.card_type == CardType::Leader && face.hp.is_some());
    let abilities = card.abilities.filter(|_| is_leader).unwrap_or_default();
    let deploys = abilities.iter().any(|it| walk::any(it, |action| matches!(action, Action::Deploy { .. })));
    let warning = || {
        Diagnostic::warning(NAME, card.front().record.name.span(), "nothing deploys this leader")
            .help("give it an Epic Action that does")
    };
    finding::all((!deploys && abilities.iter().any(|it| it.works == Works::Deployed)).then(warning))
}
