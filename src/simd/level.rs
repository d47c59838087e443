use std::{env, fmt, sync::LazyLock};

use fearless_simd::Level;

/// A set of vector instructions that this processor has. Every level gives the same results.
///
/// ```
/// use handmill::SimdLevel;
///
/// let scalar = SimdLevel::at_most("scalar")?;
/// assert_eq!(scalar.name(), "scalar");
/// assert!(SimdLevel::supported().any(|level| level.name() == SimdLevel::default().name()));
/// # Ok::<(), handmill::UnknownSimdLevel>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct SimdLevel(pub(crate) Backend);

/// Each vector variant holds the proof that the processor has its instructions.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Backend {
    Scalar,
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
}

/// The names of the levels, narrowest first.
const NAMES: [&str; 4] = ["scalar", "neon", "avx2", "avx512"];

/// A name that no [`SimdLevel`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown vector level {0:?}: the levels are {levels}", levels = NAMES.join(", "))]
pub struct UnknownSimdLevel(String);

impl SimdLevel {
    /// The environment variable that caps the [default](Self::default) level.
    pub const VARIABLE: &str = "HANDMILL_SIMD";

    pub(crate) const SCALAR: Self = Self(Backend::Scalar);

    /// The levels that this processor has, narrowest first.
    pub fn supported() -> impl Iterator<Item = Self> {
        let backends = [
            Some(Backend::Scalar),
            #[cfg(target_arch = "aarch64")]
            Level::new().as_neon().map(Backend::Neon),
            #[cfg(target_arch = "x86_64")]
            Level::new().as_avx2().map(Backend::Avx2),
            #[cfg(target_arch = "x86_64")]
            Level::new().as_avx512().map(Backend::Avx512),
        ];
        backends.into_iter().flatten().map(Self)
    }

    /// The widest supported level that is no wider than the named one.
    ///
    /// # Errors
    /// If no level has this name.
    pub fn at_most(name: &str) -> Result<Self, UnknownSimdLevel> {
        let cap = NAMES.iter().position(|known| known.eq_ignore_ascii_case(name));
        let allowed = &NAMES[..=cap.ok_or_else(|| UnknownSimdLevel(name.to_owned()))?];
        let widest = Self::supported().filter(|level| allowed.contains(&level.name())).last();
        Ok(widest.unwrap_or(Self::SCALAR))
    }

    /// The widest supported level that [`VARIABLE`](Self::VARIABLE) allows.
    ///
    /// # Errors
    /// If the variable names no level.
    pub fn from_env() -> Result<Self, UnknownSimdLevel> {
        match env::var_os(Self::VARIABLE).filter(|name| !name.is_empty()) {
            Some(name) => Self::at_most(&name.to_string_lossy()),
            None => Ok(Self::widest()),
        }
    }

    /// `scalar`, `neon`, `avx2` or `avx512`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Backend::Scalar => "scalar",
            #[cfg(target_arch = "aarch64")]
            Backend::Neon(_) => "neon",
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(_) => "avx512",
        }
    }

    fn widest() -> Self {
        Self::supported().last().unwrap_or(Self::SCALAR)
    }
}

/// [`SimdLevel::from_env`], read once. A value that names no level caps nothing.
impl Default for SimdLevel {
    fn default() -> Self {
        static DEFAULT: LazyLock<SimdLevel> =
            LazyLock::new(|| SimdLevel::from_env().unwrap_or_else(|_| SimdLevel::widest()));
        *DEFAULT
    }
}

impl fmt::Display for SimdLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Runs a kernel with the token of `$level`. The scalar level emulates the vectors, unless it is
/// given something else to do.
macro_rules! dispatch {
    ($level:expr, $simd:ident => $kernel:expr) => {
        dispatch!($level, $simd => $kernel, else {
            let $simd = fearless_simd::Fallback::new();
            $kernel
        })
    };
    ($level:expr, $simd:ident => $kernel:expr, else $scalar:expr) => {
        match $level.0 {
            $crate::simd::Backend::Scalar => $scalar,
            #[cfg(target_arch = "aarch64")]
            $crate::simd::Backend::Neon($simd) => dispatch!(@with $simd, $kernel),
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Backend::Avx2($simd) => dispatch!(@with $simd, $kernel),
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Backend::Avx512($simd) => dispatch!(@with $simd, $kernel),
        }
    };
    (@with $simd:ident, $kernel:expr) => {
        fearless_simd::Simd::vectorize($simd, #[inline(always)] || $kernel)
    };
}
pub(crate) use dispatch;
