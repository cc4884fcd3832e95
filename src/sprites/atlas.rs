//! Filling pages with frames as they come. Only the page in hand is in memory.

use std::collections::HashMap;

use serde::Serialize;
use tronie_raster::Picture;
use tronie_report::Result;

use super::cel::{Cel, FLAT, paste};
use super::data::{Entry, Page, Shared};
use super::names::Names;
use super::pack::{Layout, pack};
use crate::folder::FolderDraft;
use crate::play::area::Area;

/// A frame on its way to a page.
pub(super) struct Sprite {
    /// Which of the animations it is from, and which of that one's frames.
    pub animation: usize,
    pub frame: usize,
    pub cel: Cel,
    /// The part of the frame that the cel holds.
    pub source: Area,
}

/// The files of one page.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PageReport {
    /// The PNG file.
    pub image: String,
    /// The normal map, which has the same layout.
    pub normal_map: Option<String>,
    /// The JSON in TexturePacker's form.
    pub texture_packer: String,
    /// The JSON in Aseprite's form.
    pub aseprite: String,
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
}

pub(super) struct Atlas<'a> {
    folder: &'a FolderDraft,
    names: &'a Names,
    most_side: usize,
    padding: usize,
    waiting: Vec<Sprite>,
    waiting_pixels: usize,
    pages: Vec<Page>,
}

/// The cels that differ, and which of them each sprite has.
fn distinct(sprites: &[Sprite]) -> (Vec<&Cel>, Vec<usize>) {
    let (mut cels, mut by_hash) = (Vec::<&Cel>::new(), HashMap::new());
    let mut which = Vec::new();
    for Sprite { cel, .. } in sprites {
        let first = *by_hash.entry(cel.hash).or_insert(cels.len());
        let equal = cels.get(first).is_some_and(|first| *first == cel);
        which.push(if equal { first } else { cels.len() });
        cels.extend((!equal).then_some(cel));
    }
    (cels, which)
}

impl<'a> Atlas<'a> {
    /// Any one cel must fit on a page.
    pub fn new(folder: &'a FolderDraft, names: &'a Names, most_side: usize, padding: usize) -> Self {
        Self { folder, names, most_side, padding, waiting: Vec::new(), waiting_pixels: 0, pages: Vec::new() }
    }

    pub fn push(&mut self, sprite: Sprite) -> Result<()> {
        self.waiting_pixels += sprite.cel.color.pixels.len();
        self.waiting.push(sprite);
        if self.waiting_pixels > self.most_side.pow(2) { self.write_page(false) } else { Ok(()) }
    }

    fn layout(&self, count: usize) -> Option<Layout> {
        let sizes: Vec<_> = distinct(&self.waiting[..count]).0.into_iter().map(Cel::size).collect();
        pack(&sizes, self.most_side)
    }

    /// As many of the waiting sprites as fit. Aseprite's tags cannot span pages, so a page ends between animations
    /// unless one is too long for any page.
    fn next_page(&self, is_last: bool) -> (usize, Layout) {
        let all = self.waiting.len();
        if let Some(layout) = self.layout(all).filter(|_| is_last) {
            return (all, layout);
        }
        let counts: Vec<_> = (1..all).collect();
        let most = counts.partition_point(|count| self.layout(*count).is_some());
        let between = (1..=most).rev().filter(|count| self.waiting[*count].frame == 0);
        let mut fitting = between.chain((1..=most).rev()).filter_map(|count| Some((count, self.layout(count)?)));
        fitting.next().expect("any one cel fits")
    }

    fn write_page(&mut self, is_last: bool) -> Result<()> {
        let (count, Layout { size, corners }) = self.next_page(is_last);
        let sprites: Vec<_> = self.waiting.drain(..count).collect();
        self.waiting_pixels -= sprites.iter().map(|sprite| sprite.cel.color.pixels.len()).sum::<usize>();
        let files = self.names.of_page(Some(self.pages.len()).filter(|page| *page > 0 || !self.waiting.is_empty()));
        let (cels, which) = distinct(&sprites);
        let write = |name: &str, ground: [u8; 4], picture: fn(&Cel) -> Option<&Picture>| {
            let Some(pictures) = cels.iter().map(|cel| picture(cel)).collect::<Option<Vec<_>>>() else { return Ok(()) };
            let mut page = Picture::filled(size[0] as u32, size[1] as u32, ground);
            for (picture, corner) in pictures.into_iter().zip(&corners) {
                let whole = Area { x: 0, y: 0, w: picture.width as usize, h: picture.height as usize };
                paste(&mut page, *corner, picture, whole);
            }
            self.folder.add_picture(name, &page)
        };
        write(&files.image, [0; 4], |cel| Some(&cel.color))?;
        write(&files.normal_map, FLAT, |cel| cel.normal.as_ref())?;
        let entry = |(&Sprite { animation, frame, source, .. }, cel): (&Sprite, usize)| {
            let [x, y] = corners[cel].map(|corner| corner + self.padding);
            Entry { animation, frame, source, place: Area { x, y, ..source } }
        };
        self.pages.push(Page { files, size, entries: sprites.iter().zip(which).map(entry).collect() });
        Ok(())
    }

    /// Writes what is left, and then the JSON, in which the first page names the others.
    pub fn finish(mut self, shared: &Shared) -> Result<Vec<PageReport>> {
        while !self.waiting.is_empty() {
            self.write_page(true)?;
        }
        let write = |(index, page): (usize, &Page)| {
            let (files, folder) = (&page.files, self.folder);
            let later = if index == 0 { &self.pages[1..] } else { &[] };
            folder.add_json(&files.texture_packer, &page.texture_packer(shared, later))?;
            folder.add_json(&files.aseprite, &page.aseprite(shared))?;
            Ok(PageReport {
                image: folder.place(&files.image),
                normal_map: shared.has_normals.then(|| folder.place(&files.normal_map)),
                texture_packer: folder.place(&files.texture_packer),
                aseprite: folder.place(&files.aseprite),
                width: page.size[0],
                height: page.size[1],
            })
        };
        self.pages.iter().enumerate().map(write).collect()
    }
}
