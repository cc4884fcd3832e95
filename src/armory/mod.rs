//! `tronie armory`: a page on this machine in which a cast is looked at and tuned.
//!
//! ```text
//! page ⇄ server ⇄ studio ← watcher     The studio holds each member's file, with its unsaved changes.
//!          ↓ ↑      ↑ ↑
//!         painter ──┘ └── chores       The painter draws each tab's latest view. Chores wait for a pause.
//! ```

mod about;
mod checks;
mod chores;
mod download;
mod excerpt;
mod gather;
mod guard;
mod member;
mod packet;
mod painter;
mod server;
mod socket;
mod studio;
mod upload;
mod view;
mod watcher;
mod weapon;

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use tronie_report::{Problem, Refusal, Result};

use self::studio::Studio;
use crate::problems::Problems;
use crate::{CharacterFile, Device, code};

/// The job of `tronie armory`: a cast, and a port of this machine that is held for it.
pub struct Armory {
    studio: Arc<Studio>,
    listener: TcpListener,
    address: SocketAddr,
    device: Device,
}

fn unstarted(cause: impl std::fmt::Display) -> Refusal {
    let (required, fix) = ("threads, and a way to watch files", "close other programs, or raise the system's limits");
    Problem::new(code::USAGE, "armory", cause, required, fix).into()
}

impl Armory {
    /// The port that the command asks for unless it is told.
    pub const PORT: u16 = 7410;

    /// Finds the characters, which may be folders of them, and takes the port. With none it has the stock cast, and
    /// with port 0 any that is free. A character with a mistake in it is let in, since the page shows the mistake.
    ///
    /// # Errors
    /// If a character is not there, or the port is taken.
    pub fn open(characters: &[PathBuf], port: u16, allowed_folders: &[PathBuf]) -> Result<Self> {
        let mut problems = Problems::default();
        let files = problems.keep(gather::files(characters));
        let bound = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).and_then(|held| Ok((held.local_addr()?, held)));
        let bound = problems.keep(bound.map_err(|cause| {
            let fix = "stop the program that has it, which may be another armory, or pass --port 0 for any free port";
            Problem::new(code::PORT_TAKEN, format!("port {port}"), cause, "a port that is free", fix).into()
        }));
        let (files, (address, listener)) = problems.or(files.zip(bound))?;
        let folders = characters.iter().filter(|typed| gather::is_cast_folder(typed)).cloned().collect();
        Ok(Self {
            studio: Arc::new(Studio::new(files, folders, allowed_folders)),
            listener,
            address,
            device: Device::default(),
        })
    }

    /// The same armory, which draws its frames on another device.
    #[must_use]
    pub fn on(self, device: &Device) -> Self {
        Self { device: device.clone(), ..self }
    }

    /// Where the page is.
    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// The name of each character in the page's address.
    pub fn characters(&self) -> Vec<String> {
        self.studio.cast().members.iter().map(|member| member.id.clone()).collect()
    }

    /// Serves the page until `stop` is set, and then removes the files that were dropped on it. Gives the character
    /// files that have unsaved changes.
    ///
    /// The calling thread mostly waits, so it must not be one of rayon's.
    ///
    /// # Errors
    /// If the system has no more threads or watches to give.
    pub fn serve(self, stop: &AtomicBool) -> Result<Vec<CharacterFile>> {
        let Self { studio, listener, device, .. } = self;
        watcher::start(studio.clone()).map_err(unstarted)?;
        chores::start(studio.clone()).map_err(unstarted)?;
        server::start(studio.clone(), listener).map_err(unstarted)?;
        painter::run(&studio, &device, stop);
        Ok(studio.close())
    }
}
