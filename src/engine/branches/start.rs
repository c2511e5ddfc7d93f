//! A point from which trials are played on.

use std::any::Any;
use std::sync::Arc;

use crate::game::Stage;

/// A rule's state, with its type hidden.
pub type AnyState = Arc<dyn Any + Send + Sync>;

#[derive(Clone)]
pub struct Start {
    pub state: AnyState,
    pub stage: Stage,
    /// What has been counted before that point.
    pub counts: Arc<[i64]>,
    /// The user's rolls may end in the middle of a step, which is then played again as far as they go.
    pub begun: Option<Arc<BegunStep>>,
}

pub struct BegunStep {
    pub choice: i64,
    /// What each roll so far came to: its faces, or one number.
    pub rolls: Vec<Vec<i64>>,
}

impl Start {
    pub fn state<S: 'static>(&self) -> &S {
        self.state.downcast_ref().expect("a game is started only from its own states")
    }
}
