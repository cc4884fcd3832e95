//! Codes, and those that any crate may need. Each other crate declares its own in a module of this name.

use std::fmt;

/// The stable name of a rule, with the rule and its reason.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Code(#[doc(hidden)] pub &'static [&'static str; 3]);

impl Code {
    /// The code as users see and type it.
    pub fn name(self) -> &'static str {
        self.0[0]
    }

    /// What must hold.
    pub fn rule(self) -> &'static str {
        self.0[1]
    }

    /// Why it must hold.
    pub fn reason(self) -> &'static str {
        self.0[2]
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl serde::Serialize for Code {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// Declares a crate's codes, each as a constant, a name, a rule and a reason, and lists them as `OWN`.
#[macro_export]
macro_rules! codes {
    ($($constant:ident $name:literal $rule:literal $reason:literal)*) => {
        $(#[doc = $rule] pub const $constant: $crate::Code = $crate::Code(&[$name, $rule, $reason]);)*

        #[doc(hidden)]
        pub const OWN: &[$crate::Code] = &[$($constant),*];
    };
}

codes! {
    USAGE "usage"
        "A command takes the arguments that its --help lists, with values in their stated ranges."
        "A guess at a mistyped argument could draw the wrong thing or write to the wrong place."
    FILE_UNREADABLE "file-unreadable"
        "Every file that a command or a character names must exist and be readable."
        "A picture drawn without one of its files would be wrong with no sign of it."
    TOO_LARGE "too-large"
        "Sizes, counts and nesting must be within the stated limits."
        "A few bytes of header can claim gigabytes, so claims are checked before any memory is set aside."
    IMAGE_UNREADABLE "image-unreadable"
        "A texture or picture must be a whole PNG, JPEG, WebP or KTX2 file."
        "A surface drawn without its texture would have the wrong colours."
    CHARACTER_VALUE "character-value"
        "Every value in a character file must have its key's type and lie in its range."
        "A value is refused and not clamped, so that the file always says what is drawn."
}
