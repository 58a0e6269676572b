use std::fs;
use std::io::Cursor;
use std::process::Command;

use crate::invented::{Run, invented};
use crate::support::{Lab, Ran};

#[test]
fn exports_are_made_on_request_and_never_go_stale() {
    let lab = Lab::new();
    lab.write("tiny.txt", "2,2;0,0;1,1;0,1;").write("results/latex/all.tex", "mine");
    lab.run("run tiny.txt --strategy bfs --export latex").exits(2).says("all.tex");
    assert!(!lab.path("results/runs.csv").exists());
    fs::remove_dir_all(lab.path("results/latex")).unwrap();
    lab.run("run tiny.txt --strategy bfs --export LaTeX").exits(0);
    assert!(lab.text("results/latex/endgame-overall.tex").contains("\nbfs &  & 1/1 &"));
    lab.run("run tiny.txt --strategy ucs").exits(0);
    assert!(lab.text("results/latex/endgame-overall.tex").contains("\nucs &  & 1/1 &"));
    fs::remove_dir_all(lab.path("results/latex")).unwrap();
    lab.run("report").exits(0);
    assert!(!lab.path("results/latex").exists() && !lab.path("results/png").exists());
}

#[test]
fn a_png_has_its_marks_and_its_text() {
    let lab = invented(&[Run::limited(0, "größe", 9)]);
    lab.run("report --export png").exits(0);
    let bytes = fs::read(lab.path("results/png/endgame-expanded.png")).unwrap();
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let row = reader.next_frame(&mut pixels).unwrap().line_size;
    let count = |part: &[u8], colour: [u8; 3]| part.chunks(3).filter(|it| **it == colour).count();
    let (title, plot) = pixels.split_at(100 * row);
    assert!((2000..40_000).contains(&count(title, [0, 0, 0])), "the title has no letters");
    assert!(count(&plot[80 * row..], [213, 94, 0]) > 200, "the mark of the run is missing");
}

#[test]
#[ignore = "needs pdflatex and pdftotext"]
fn latex_compiles_and_shows_names_as_they_are() {
    let shown = [r"\input{x}", "[a]*b", "*50%#1&2", "$x^2~y$", "<a|b>", "a--b\"", "}{", r"\\[1cm]"];
    let every_letter: Vec<char> =
        ('\u{1}'..'\u{180}').chain("中文😀λ\u{FEFF}\u{301}".chars()).collect();
    let mut names: Vec<String> = shown.map(String::from).to_vec();
    names.extend(every_letter.chunks(40).map(String::from_iter));
    names.extend(["W".repeat(5000), "中".repeat(5000), "^^M".into(), "a_b".into()]);
    let runs = names.iter().flat_map(|name| [0, 1].map(|i| Run::solved(i, name, 10 + i)));
    let lab = invented(&runs.chain([Run::limited(0, "ucs", 3)]).collect::<Vec<_>>());
    lab.run("report --export latex").exits(0);
    // A table must also compile in a paper that loads no package.
    let paper = r"\documentclass{article}\begin{document}\input{endgame-overall}\end{document}";
    lab.write("results/latex/paper.tex", paper);
    let run = |program: &str, words: &[&str]| {
        Ran::of(Command::new(program).args(words).current_dir(lab.path("results/latex"))).exits(0)
    };
    for file in ["all.tex", "paper.tex"] {
        let flags = ["-interaction=batchmode", "-halt-on-error", "-no-shell-escape", file];
        run("pdflatex", &flags);
    }
    assert!(!lab.text("results/latex/all.log").contains("Overfull \\hbox"), "a table is too wide");
    let text = run("pdftotext", &["-raw", "all.pdf", "-"]).stdout.replace(' ', "");
    // The star of this font reads back as U+2217 in some versions.
    let text = text.replace('∗', "*");
    for name in shown.into_iter().chain(["[U+4E2D]"]) {
        assert!(text.contains(name), "no {name} in {text}");
    }
}
