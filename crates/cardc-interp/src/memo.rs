use std::any::Any;
use std::sync::{Arc, OnceLock};

/// What players have worked out about a pool, kept for all games. Only the first type that is asked for is kept.
#[derive(Debug, Default)]
pub struct Memo(OnceLock<Arc<dyn Any + Send + Sync>>);

impl Memo {
    pub fn get<T: Any + Send + Sync>(&self, make: impl Fn() -> T) -> Arc<T> {
        Arc::clone(self.0.get_or_init(|| Arc::new(make()))).downcast().unwrap_or_else(|_| Arc::new(make()))
    }
}
