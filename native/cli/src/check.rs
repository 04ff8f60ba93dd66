//! Prints what `cil2jvm check` has found.

use std::io::{self, Write};

use cil2jvm_driver::{Diagnostic, Obstacle, Survey};

/// How many methods are listed for each obstacle, unless all are asked for.
const EXCERPT: usize = 10;

pub fn print(Survey { methods, affected, obstacles, notes }: Survey, lists_all: bool) -> io::Result<()> {
    let mut output = io::stdout().lock();
    for note in notes {
        writeln!(output, "{}\n", Diagnostic::from(note))?;
    }
    for obstacle in obstacles {
        print_obstacle(&mut output, obstacle, if lists_all { usize::MAX } else { EXCERPT })?;
    }
    writeln!(output, "{} of {methods} public methods reach nothing unsupported", methods - affected)
}

fn print_obstacle(output: &mut impl Write, obstacle: Obstacle, limit: usize) -> io::Result<()> {
    writeln!(output, "{}", Diagnostic::from(obstacle.diagnostic))?;
    if obstacle.similar > 0 {
        writeln!(output, "  {} more of this kind affect the same methods", obstacle.similar)?;
    }
    for (title, certainty) in [("always throws", true), ("can reach it", false)] {
        let methods: Vec<_> = obstacle.methods.iter().filter(|(_, is_certain)| *is_certain == certainty).collect();
        for (name, _) in methods.iter().take(limit) {
            writeln!(output, "  {title}: {name}")?;
        }
        if methods.len() > limit {
            writeln!(output, "  {title}: {} more, which --all lists", methods.len() - limit)?;
        }
    }
    writeln!(output)
}
