//! From stored types to their working twins, and back.

/// Defines an enum without fields, and the conversions to and from its working twin.
macro_rules! mirror {
    ($name:ident: $($variant:ident),*) => {
        #[derive(Serialize, Deserialize)]
        pub(crate) enum $name {
            $($variant),*
        }

        impl From<ori_feed::$name> for $name {
            fn from(value: ori_feed::$name) -> Self {
                match value {
                    $(ori_feed::$name::$variant => Self::$variant),*
                }
            }
        }

        impl From<$name> for ori_feed::$name {
            fn from(value: $name) -> Self {
                match value {
                    $($name::$variant => Self::$variant),*
                }
            }
        }
    };
}

pub(super) use mirror;

pub(super) fn convert_all<T: Into<U>, U>(items: Vec<T>) -> Vec<U> {
    items.into_iter().map(Into::into).collect()
}

/// The conversions both ways between two structs with the same fields. Each field names the function that converts it.
macro_rules! convert {
    ($stored:ty = $working:ty { $($field:ident $(: $convert:expr)?),* $(,)? }) => {
        convert!(@from $working => $stored { $($field $(: $convert)?),* });
        convert!(@from $stored => $working { $($field $(: $convert)?),* });
    };
    (@from $from:ty => $to:ty { $($field:ident $(: $convert:expr)?),* }) => {
        impl From<$from> for $to {
            fn from(value: $from) -> Self {
                Self { $($field: $($convert)?(value.$field)),* }
            }
        }
    };
}
pub(super) use convert;

pub(super) fn convert_boxed<T: Into<U>, U>(value: Option<Box<T>>) -> Option<Box<U>> {
    value.map(|boxed| Box::new((*boxed).into()))
}

pub(super) fn convert_some<T: Into<U>, U>(value: Option<T>) -> Option<U> {
    value.map(Into::into)
}

pub(super) fn convert_pairs<A: Into<C>, B: Into<D>, C, D>(pairs: Vec<(A, B)>) -> Vec<(C, D)> {
    pairs.into_iter().map(|(left, right)| (left.into(), right.into())).collect()
}
