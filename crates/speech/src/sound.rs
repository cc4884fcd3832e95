//! Sound files, read a packet at a time.

use std::fmt::Display;
use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;

use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use tronie_report::{Problem, Refusal, Result};

use crate::spectrum::{Analyser, Spectrum};
use crate::voice::{Voice, Voiced};
use crate::{STEPS_PER_S, code};

/// The length of the longest sound that is read, in seconds.
pub const LONGEST_S: usize = 3600;
/// Below these the second formant is lost; above them a window's cost is set by the header and not by the sound.
const RATES_HZ: std::ops::RangeInclusive<u32> = 4000..=768_000;

fn unreadable(found: impl Display) -> Refusal {
    let required = "a WAV (PCM or float), FLAC, Ogg Vorbis or MP3 file with sound in it";
    Problem::new(code::SOUND_UNREADABLE, "", found, required, "save it again as WAV or FLAC").into()
}

fn too_long() -> Refusal {
    let (found, required) = (format!("over {LONGEST_S} s of sound"), format!("at most {LONGEST_S} s"));
    Problem::new(code::TOO_LARGE, "", found, required, "cut it into scenes").into()
}

fn open(path: &Path) -> Result<Box<dyn FormatReader>> {
    let file = File::open(path)
        .map_err(|cause| Problem::new(code::FILE_UNREADABLE, "", cause, "a file that can be read", "check the path"))?;
    let stream = MediaSourceStream::new(Box::new(file), Default::default());
    let probe = symphonia::default::get_probe();
    probe.probe(&Hint::new(), stream, Default::default(), Default::default()).map_err(unreadable)
}

/// The sound's track and a decoder for it.
fn decoder_for(format: &dyn FormatReader) -> Result<(u32, Box<dyn AudioDecoder>)> {
    let track = format.default_track(TrackType::Audio).ok_or_else(|| unreadable("no track of sound"))?;
    let audio = track.codec_params.as_ref().and_then(|codec| codec.audio());
    let audio = audio.ok_or_else(|| unreadable("a codec that is not known"))?;
    let decoder = symphonia::default::get_codecs().make_audio_decoder(audio, &Default::default());
    Ok((track.id, decoder.map_err(unreadable)?))
}

/// Hands over the sound as it is decoded: its rate, and the mean of its channels.
fn decode(path: &Path, mut take: impl FnMut(u32, &[f32]) -> Result<()>) -> Result<()> {
    let mut format = open(path)?;
    let (mut track, mut decoder) = decoder_for(&*format)?;
    let (mut samples, mut mono) = (Vec::<f32>::new(), Vec::new());
    loop {
        let packet = match format.next_packet() {
            Ok(Some(packet)) if packet.track_id == track => packet,
            Ok(Some(_)) => continue,
            Ok(None) => return Ok(()),
            // A program that writes to a pipe cannot go back to put the true length in its header.
            Err(Error::IoError(cause)) if cause.kind() == ErrorKind::UnexpectedEof => return Ok(()),
            // Ogg files that were joined end to end.
            Err(Error::ResetRequired) => {
                (track, decoder) = decoder_for(&*format)?;
                continue;
            }
            Err(cause) => return Err(unreadable(cause)),
        };
        // Skipping a damaged packet would put all that follows out of time.
        let sound = decoder.decode(&packet).map_err(unreadable)?;
        let channels = sound.num_planes().max(1);
        sound.copy_to_vec_interleaved(&mut samples);
        let mean = |frame: &[f32]| frame.iter().filter(|sample| sample.abs() < 1e6).sum::<f32>() / channels as f32;
        mono.clear();
        mono.extend(samples.chunks_exact(channels).map(mean));
        take(sound.spec().rate(), &mono)?;
    }
}

/// Hands over a file's spectra in order, and gives its length in seconds.
///
/// # Errors
/// If the file cannot be decoded, is empty, or is longer than [`LONGEST_S`].
pub fn spectra(path: &Path, mut give: impl FnMut(Voiced)) -> Result<f64> {
    let mut voice = Voice::default();
    let mut take = |spectrum: &Spectrum| voice.push(spectrum).into_iter().for_each(&mut give);
    let (mut analyser, mut earlier_s) = (None::<Analyser>, 0.0);
    let read = decode(path, |rate_hz, samples| {
        if !RATES_HZ.contains(&rate_hz) {
            let (least, most) = RATES_HZ.into_inner();
            return Err(unreadable(format!("{rate_hz} samples a second, which is not from {least} to {most}")));
        }
        if let Some(last) = analyser.take_if(|analyser| analyser.rate_hz() != rate_hz) {
            earlier_s += last.finish(&mut take);
        }
        let analyser = analyser.get_or_insert_with(|| Analyser::new(rate_hz));
        analyser.push(samples, &mut take);
        if earlier_s + analyser.length_s() > LONGEST_S as f64 { Err(too_long()) } else { Ok(()) }
    });
    let length_s = read.and_then(|()| {
        let length_s = earlier_s + analyser.map_or(0.0, |analyser| analyser.finish(&mut take));
        if length_s * (STEPS_PER_S as f64) < 1.0 { Err(unreadable("no sound")) } else { Ok(length_s) }
    });
    voice.for_each(give);
    length_s.map_err(|refusal| refusal.within(path.display()))
}
