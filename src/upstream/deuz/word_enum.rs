//! A macro for enums whose variants each stand for a string that Deuz uses, such as `"auto"`. Deuz is a
//! TypeScript SDK for calling models. The string is written once, and serves for both JSON and `Display`.

/// Defines a public enum with `as_str`, `Display`, `Serialize` and `Deserialize`.
///
/// `word_enum! { Mode { Auto = "auto", Json = "json" } }` makes `Mode::Json` read and print as `json`.
/// Writing `Mode with ALL { .. }` also adds `Mode::ALL`, for a set that a person chooses from.
macro_rules! word_enum {
    (
        $(#[$enum_doc:meta])*
        $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $word:literal),+ $(,)? }
    ) => {
        $(#[$enum_doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $(
                $(#[$variant_doc])*
                #[serde(rename = $word)]
                $variant,
            )+
        }

        impl $name {
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }
    };

    (
        $(#[$enum_doc:meta])*
        $name:ident with ALL { $($(#[$variant_doc:meta])* $variant:ident = $word:literal),+ $(,)? }
    ) => {
        word_enum! {
            $(#[$enum_doc])*
            $name { $($(#[$variant_doc])* $variant = $word),+ }
        }

        impl $name {
            const COUNT: usize = [$($word),+].len();

            /// Every variant, in the order of its definition.
            pub const ALL: [Self; Self::COUNT] = [$(Self::$variant),+];
        }
    };
}

pub(super) use word_enum;
