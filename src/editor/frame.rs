use super::{Drawn, Editor};
use crate::analysis::Analysis;
use crate::plot::{Frame, MAIN_FIGURE, Pen, Pixel, Readout, readout, visible_figures};
use crate::scene::{Panel, View};
use crate::text::Text;

/// With more points than this, outliers are not reweighted until a drag ends.
const MOST_REWEIGHTED_LIVE: usize = 20_000;
const LIVE_SLICES: usize = 6;

impl Editor {
    /// Starts a frame. Slow work stops for this frame once `is_late` says so; without it, nothing is put off.
    pub fn begin_frame(&mut self, is_late: Option<Box<dyn Fn() -> bool>>) {
        let was_busy = self.cache.progress().is_some();
        self.scene.defer_searches(is_late.is_some());
        self.cache.begin_frame(is_late);
        self.advance_redrawing();
        self.reopen_view();
        self.forget_closed_figures();
        if self.is_at_rest() {
            self.focus.rest += 1;
        } else if let Some(plot) = self.drawn.get(MAIN_FIGURE.id) {
            self.cache.mark_draft(plot.interaction.viewport.area.height());
        }
        self.advance_fit(was_busy);
    }

    /// Keeps this view open from the next frame on, whatever is loaded.
    pub fn keep_open(&mut self, panel: Option<Panel>) {
        self.kept_open = panel;
    }

    fn reopen_view(&mut self) {
        if self.kept_open.is_some() && self.kept_open != self.scene.view().panel {
            self.look(View { panel: self.kept_open, ..self.scene.view().clone() })
                .expect("no lock stops a look");
        }
    }

    /// A figure that has gone will never report the end of a drag in it.
    fn forget_closed_figures(&mut self) {
        let visible: Vec<_> = visible_figures(&self.scene).map(|figure| figure.id).collect();
        self.drawn.retain(|figure, _| visible.contains(figure));
        if self.gesture.figure().is_some_and(|figure| !visible.contains(&figure)) {
            self.let_go();
            self.finish();
        }
    }

    /// Whether the points, the settings or the weights of outliers have yet to be final.
    pub(super) fn is_fit_due(&self) -> bool {
        self.coming_design().is_some() || self.is_scene_due()
    }

    /// Whether the search for settings or the outlier-tolerant iteration has work for further frames.
    fn is_scene_due(&self) -> bool {
        if self.history.is_mid_edit() {
            !self.scene.model().is_settled() && self.scene.points().len() <= MOST_REWEIGHTED_LIVE
        } else {
            !self.scene.is_settled()
        }
    }

    /// Gives them their share of a frame. A search takes it all, since figures drawn meanwhile would be wasted, but
    /// it rests during a drag. The iteration gets little then, or while figures wait for their numbers.
    fn advance_fit(&mut self, was_busy: bool) {
        if self.history.is_mid_edit() {
            let slices = if self.is_scene_due() { LIVE_SLICES } else { 0 };
            return (0..slices).for_each(|_| self.scene.reweight_roughly());
        }
        let was_searching = self.scene.is_searching();
        while self.is_scene_due() {
            self.scene.advance();
            if self.cache.is_late() || (was_busy && !self.scene.is_searching()) {
                break;
            }
        }
        if self.scene.is_searching() {
            self.cache.hold();
        } else if was_searching {
            self.history.forget_fruitless_search(&self.scene);
        }
        if self.is_fit_due() {
            self.cache.mark_provisional();
        }
    }

    /// Finishes it all now, for a caller that needs the final numbers.
    pub fn settle(&mut self) {
        self.finish_search();
        while !self.scene.is_settled() {
            self.scene.advance();
        }
    }

    /// The same but for the outliers, for a caller that needs the final points and settings.
    pub fn finish_search(&mut self) {
        if self.coming_design().is_some() {
            self.finish_redrawing();
        }
        while self.scene.is_searching() {
            self.scene.advance();
        }
    }

    /// Draws the figure with this id, unless the scene does not show it.
    pub fn draw(&mut self, id: &str, pen: &mut Pen) {
        if let Some(figure) = visible_figures(&self.scene).find(|figure| figure.id == id) {
            pen.is_draft = self.cache.draft_height().is_some();
            let interaction = figure.show(pen, &self.frame());
            self.drawn.insert(figure.id, Drawn { inputs: self.scene.points().inputs(), interaction });
        }
    }

    /// The open panel's numbers.
    pub fn readout(&self) -> Option<Readout> {
        let frame = self.frame();
        let (readout, is_stale) = self.cache.watch(|| readout(&frame));
        self.is_readout_stale.set(is_stale);
        readout
    }

    /// Where a position in data units was last drawn in a figure.
    pub fn to_pixel(&self, figure: &str, position: [f64; 2]) -> Option<Pixel> {
        self.interaction(figure).map(|(_, interaction)| interaction.viewport.to_pixel(position))
    }

    pub fn analysis(&self) -> Analysis<'_> {
        Analysis::new(&self.scene, &self.cache)
    }

    /// Calls `work` with nothing left for later frames, as an export needs.
    pub fn with_finished_analysis<T>(&mut self, work: impl FnOnce(Analysis, &Text) -> T) -> T {
        self.settle();
        self.cache.without_deadline(|cache| work(Analysis::new(&self.scene, cache), &self.text))
    }

    pub(super) fn frame(&self) -> Frame<'_> {
        Frame { analysis: self.analysis(), text: &self.text, focus: self.focus }
    }
}
