use serde_json::{Value, json};

use crate::browser::Browser;
use crate::invented::{Run, invented};

const MARKUP: [&str; 4] = [
    "</script><img src=x onerror=a=1>",
    "<!--<script>",
    "</text></svg><b>&amp;\"'</b>",
    "[a](b)|`c`*d*",
];

#[test]
fn the_page_has_the_prose_with_its_pictures_and_links_that_work_from_its_folder() {
    let lab = invented(&[Run::solved(0, "bfs", 9)]);
    let prose = "\n## My *own* part\n\n![Mine](mine.png) ![Gone](gone.png) [notes](notes.md)\n";
    lab.write("mine.png", "abc").write("REPORT.md", lab.text("REPORT.md") + prose);
    lab.run("report").exits(0);
    let page = lab.text("results/report.html");
    for part in [
        r#"<h2 id="my-own-part">My <em>own</em> part</h2>"#,
        r#"<img alt="Mine" src="data:image/png;base64,YWJj">"#,
        r#"<a href="../gone.png">"#,
        r#"<a href="../notes.md">"#,
        r#"<a href="./runs.csv">"#,
        r##"<a href="#tables-endgame-md">"##,
        r#"<g id="charts-endgame-expanded-svg">"#,
    ] {
        assert!(page.contains(part), "no {part}");
    }
    assert!(!page.contains("searchlab:begin") && !page.contains(".svg\""));
}

/// The texts in one column of the table of runs.
fn column(browser: &mut Browser, number: usize) -> Vec<String> {
    let cells =
        format!("[...document.querySelectorAll('#runs-table tbody td:nth-child({number})')]");
    serde_json::from_value(browser.evaluate(&format!("{cells}.map(it => it.textContent)"))).unwrap()
}

fn count(browser: &mut Browser) -> Value {
    browser.evaluate("document.getElementById('runs-count').textContent")
}

#[test]
#[ignore = "needs chromium"]
fn ten_thousand_runs_sort_and_filter_in_a_browser_and_names_stay_text() {
    const STRATEGY: usize = 4;
    const EXPANDED: usize = 11;
    // Each count from 0 to 9,999 comes once, but for the 0, which is missing.
    let run = |n: u64| Run {
        expanded: Some(n * 7919 % 10_000).filter(|&count| count > 0),
        ..Run::solved(n / 4, MARKUP[n as usize % 4], 0)
    };
    let lab = invented(&(0..10_000).map(run).collect::<Vec<_>>());
    let browser = &mut Browser::open(&lab.path("results/report.html"));
    assert_eq!(count(browser), "1 to 100 of 10,000 runs");
    assert_eq!(column(browser, STRATEGY).len(), 100);

    let heading = format!("#runs-table th:nth-child({EXPANDED})");
    browser.click(&heading);
    assert_eq!(column(browser, EXPANDED), (1..=100).map(|n| n.to_string()).collect::<Vec<_>>());
    browser.click(&heading);
    browser.click("#runs-next");
    assert_eq!(column(browser, EXPANDED)[..2], ["9899", "9898"]);
    assert_eq!(count(browser), "101 to 200 of 10,000 runs");

    let field = |number| format!("#runs-table thead td:nth-child({number}) input");
    browser.type_in(&field(EXPANDED), "<=40");
    assert_eq!(count(browser), "1 to 40 of 40 runs, filtered from 10,000");
    for name in MARKUP {
        browser.type_in(&field(STRATEGY), name);
        assert_eq!(column(browser, STRATEGY), [name; 10]);
    }
    browser.type_in("#runs-search", "nowhere");
    assert_eq!(count(browser), "0 runs, filtered from 10,000");

    for place in ["main td", "main svg text"] {
        let texts =
            format!("[...document.querySelectorAll('{place}')].map(it => it.textContent.trim())");
        let texts = browser.evaluate(&texts);
        assert!(
            MARKUP.iter().all(|name| texts.as_array().unwrap().contains(&json!(name))),
            "{place}"
        );
    }
    assert_eq!(
        browser.evaluate("document.querySelectorAll('img, b, script, a[href$=b]').length"),
        2
    );
    browser.click("a[href='#tables-endgame-md']");
    assert_eq!(
        browser.evaluate("document.getElementById('tables-endgame-md').checkVisibility()"),
        true
    );

    let count_of = |method: &str| browser.events.iter().filter(|it| it["method"] == method).count();
    let events = ["Network.requestWillBeSent", "Runtime.exceptionThrown", "Log.entryAdded"];
    assert_eq!(events.map(count_of), [1, 0, 0], "{:#?}", browser.events);
}
