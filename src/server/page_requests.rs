//! The methods of [`Backend`] that serve the page and the SVG picture.

use tower_lsp::jsonrpc::Result;

use super::backend::Backend;
use super::handlers::page::{self, DrawEdits, DrawParams, LiveCase, Page, PageParams, SearchParams};
use super::lsp::extensions::{Svg, SvgParams};
use super::tasks::blocking;
use crate::render;
use crate::render::page::SearchView;

impl Backend {
    pub async fn svg(&self, params: SvgParams) -> Result<Option<Svg>> {
        Ok(self.read(&params.text_document, move |snapshot| page::svg(snapshot, params.position)).await?.flatten())
    }

    pub async fn page(&self, PageParams { text_document, position, one_case }: PageParams) -> Result<Option<Page>> {
        Ok(self.read(&text_document, move |snapshot| page::page(snapshot, position, one_case)).await?.flatten())
    }

    pub async fn panel(&self) -> Result<String> {
        blocking(render::page::panel).await
    }

    pub async fn live_case(&self, SvgParams { text_document, position }: SvgParams) -> Result<Option<LiveCase>> {
        Ok(self.read(&text_document, move |snapshot| page::live_case(snapshot, position)).await?.flatten())
    }

    pub async fn search(&self, params: SearchParams) -> Result<Option<SearchView>> {
        blocking(move || page::search(params)).await
    }

    pub async fn draw(&self, DrawParams { text_document, case, gesture }: DrawParams) -> Result<Option<DrawEdits>> {
        self.read(&text_document, move |snapshot| page::draw(snapshot, case, gesture)).await?.transpose()
    }
}
