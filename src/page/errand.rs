//! One worker's part in a question, from the request to the news that ends it.

use std::collections::HashSet;
use std::pin::Pin;
use std::task::{Context, Waker};

use super::asking::{Asking, Response};
use super::notice::Notice;
use super::protocol::{News, Request};
use super::questions::{self, Subject};
use super::session::{Inbox, Post, Session, Supplies};
use super::{download, form, show};
use crate::analysis::Worker;
use crate::problem::{Problem, Result};

const MOST_NOTICES: usize = 50;

pub struct Errand {
    work: Pin<Box<dyn Future<Output = ()>>>,
    inbox: Inbox,
}

impl Errand {
    /// It runs until it has ended, or has posted a share and must wait.
    pub fn start(request: Request, supplies: Supplies, post: Post) -> Self {
        let inbox = Inbox::default();
        let mut errand = Self { work: Box::pin(run(Session::new(request, supplies, post, inbox.clone()))), inbox };
        errand.go_on();
        errand
    }

    /// Gives a waiting errand the shares of all the workers.
    pub fn resume(&mut self, shares: Vec<Vec<u8>>) {
        *self.inbox.lock().expect("no thread panics") = Some(shares);
        self.go_on();
    }

    fn go_on(&mut self) {
        // The news that it posts tells the page whether it has ended.
        let _ = self.work.as_mut().poll(&mut Context::from_waker(Waker::noop()));
    }
}

async fn run(session: Session) {
    let mut asking = Asking::new(&session);
    if questions::subject_of(session.request.question) == Subject::Scenario
        && session.request.seat.is_none()
        && let Ok(scenario) = asking.scenario()
    {
        session.tell(News::Hints(form::hints(&scenario)));
    }
    let response = questions::ask(&mut asking).await;
    asking.show_controls();
    match response.and_then(|response| ending(response, &session)) {
        Ok((news, bytes)) => (session.post)(news, bytes),
        Err(error) => session.tell(News::Refusal { notices: notices(Some(&error), &session) }),
    }
}

fn ending(Response { views: mut parts, answer }: Response, session: &Session) -> Result<(News, Vec<u8>)> {
    let mut offers = Vec::new();
    match (answer, session.request.download) {
        _ if session.seat().index > 0 => return Ok((News::Idle, Vec::new())),
        (Some(answer), Some(wanted)) => {
            let file = download::make(&*answer, wanted, &session.request)?;
            return Ok((News::File { name: file.name }, file.bytes));
        }
        (Some(answer), None) => {
            parts.extend(show::views(&*answer, session)?);
            offers = download::offers(&*answer, &session.request);
        }
        (None, _) => {}
    }
    let news = News::Answer {
        parts,
        offers,
        notices: notices(None, session),
        is_early: session.is_early(),
        next_trials: session.next_early_trials(),
    };
    Ok((news, Vec::new()))
}

fn notices(error: Option<&Problem>, session: &Session) -> Vec<Notice> {
    let warnings = session.take_warnings();
    let mut seen = HashSet::new();
    let problems = error.into_iter().flat_map(Problem::each).chain(&warnings);
    problems.filter(|problem| seen.insert(problem.identity())).take(MOST_NOTICES).map(Notice::of).collect()
}
