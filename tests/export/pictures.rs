use localbayes::analysis::{Analysis, Cache};
use localbayes::plot;
use localbayes::scene::Scene;
use localbayes::text::Text;

use crate::models::{example, hostile};

fn svg(scene: &Scene) -> String {
    plot::svg(Analysis::new(scene, &Cache::default()), &Text::english(), [960, 544])
}

#[test]
fn a_picture_stands_alone() {
    let svg = svg(&example("motorcycle", None, "{}"));
    for words in ["Time after impact (ms)", "Head acceleration (g)", "95% credible", "Silverman"] {
        assert!(svg.contains(words), "{words}");
    }
    assert!(svg.starts_with(r#"<svg width="960" height="544""#) && svg.matches("<circle").count() >= 133);
}

#[test]
fn titles_stay_text_and_keep_the_xml_well_formed() {
    let svg = svg(&hostile());
    assert!(svg.contains("&lt;script&gt;") && !svg.contains("<script"));
    assert!(!svg.contains(['\0', '\u{1b}', '\u{ffff}']));
}

#[test]
fn a_picture_of_many_points_does_not_grow_with_them() {
    let length = |size| svg(&example("sine", Some(size), "{}")).len();
    assert!(length(300_000) < 2 * length(30_000));
}
