//! The codes of faults in sound files.

pub use tronie_report::code::*;

tronie_report::codes! {
    SOUND_UNREADABLE "sound-unreadable"
        "Speech must be a WAV, FLAC, Ogg Vorbis or MP3 file that holds some sound."
        "A face played without its speech would keep its mouth shut, with no sign of why."
    SPEECH_UNHEARD "speech-unheard"
        "A sound given to --say should hold a voice."
        "The mouth stays shut through silence and noise, which would look like a fault in the face."
}
