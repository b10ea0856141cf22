//! Pages of the log, filtered for their reader before they are counted.

use rules_core::Member;
use rules_core::campaign::search::Query;
use rules_core::ids::LineId;
use rules_core::log::{Line, LineView};
use sqlx::query_as;
use uuid::Uuid;

use super::{Store, Stored, from_json};
use crate::auth::Seated;
use crate::room::{Committed, receipt_of_line};

pub(super) const ROWS_AT_A_TIME: i64 = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Later,
    Earlier,
}

/// Who is reading which log, and how.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub id: Uuid,
    /// It knows what has been undone, and the log ends where it does.
    pub now: &'a Committed,
    pub reader: Member,
    pub way: Direction,
    pub limit: usize,
    /// Only the lines that match. A search goes only to earlier lines.
    pub search: Option<&'a Query>,
}

pub struct Page {
    /// Oldest first.
    pub lines: Vec<LineView>,
    /// Whether there are more, the way that it was read.
    pub has_more: bool,
}

impl<'a> Reading<'a> {
    pub fn new(seated: &Seated, now: &'a Committed, way: Direction, limit: usize) -> Self {
        Self { id: seated.campaign, now, reader: seated.member(), way, limit, search: None }
    }

    fn read(&self, seq: i64, lines: &[Line]) -> Vec<LineView> {
        let is_undone = self.now.campaign.is_undone(seq);
        let read = |line: &Line| Some(LineView { undone: is_undone && !line.is_lasting, ..line.read_by(self.reader)? });
        let mut read: Vec<_> = lines.iter().filter(|_| seq <= self.now.seq).filter_map(read).collect();
        if self.way == Direction::Earlier {
            read.reverse();
        }
        read
    }

    fn wants(&self, line: &LineView) -> bool {
        self.search.is_none_or(|query| query.matches(&line.text))
    }
}

impl Store {
    /// A line that the reader may read, and the number of its event.
    pub async fn line(&self, campaign: Uuid, reader: Member, id: LineId) -> Stored<Option<(i64, Line)>> {
        let Some(event) = self.receipt(campaign, receipt_of_line(id)).await? else { return Ok(None) };
        Ok(event
            .lines
            .into_iter()
            .find(|line| line.id == id && line.wording_for(reader).is_some())
            .map(|line| (event.seq, line)))
    }

    /// The lines on one side of `from`. None if the reader knows of no such line.
    pub async fn log_from(&self, reading: Reading<'_>, from: LineId) -> Stored<Option<Page>> {
        let Some(event) = self.receipt(reading.id, receipt_of_line(from)).await? else { return Ok(None) };
        let mut lines = reading.read(event.seq, &event.lines);
        let Some(place) = lines.iter().position(|line| line.id == from) else { return Ok(None) };
        lines.drain(..=place);
        lines.retain(|line| reading.wants(line));
        self.log(reading, event.seq, lines).await.map(Some)
    }

    /// The next events that have lines, beyond `seq`.
    pub async fn rows_of_lines(
        &self,
        campaign: Uuid,
        seq: i64,
        way: Direction,
        count: i64,
    ) -> Stored<Vec<(i64, String)>> {
        let sql = match way {
            Direction::Later => {
                "SELECT seq, lines FROM events WHERE campaign = $1 AND seq > $2 AND lines IS NOT NULL ORDER BY seq LIMIT $3"
            }
            Direction::Earlier => {
                "SELECT seq, lines FROM events WHERE campaign = $1 AND seq < $2 AND lines IS NOT NULL ORDER BY seq DESC LIMIT $3"
            }
        };
        on_pool!(self, pool => query_as(sql).bind(campaign).bind(seq).bind(count).fetch_all(pool).await)
    }

    /// Of the first events from `seq` on that have lines, whoever may read them.
    pub async fn lines_from(&self, campaign: Uuid, seq: i64, count: i64) -> Stored<Vec<(i64, Vec<Line>)>> {
        let rows = self.rows_of_lines(campaign, seq - 1, Direction::Later, count).await?;
        rows.into_iter().map(|(seq, json)| Ok((seq, from_json(&json)?))).collect()
    }

    /// Adds to `lines` those of the events beyond `seq`, up to the limit.
    pub async fn log(&self, reading: Reading<'_>, mut seq: i64, mut lines: Vec<LineView>) -> Stored<Page> {
        let indexed = if reading.search.is_some() { self.indexed(reading.id).await? } else { 0 };
        while lines.len() <= reading.limit {
            let rows = match reading.search.filter(|_| seq <= indexed + 1) {
                Some(query) => self.rows_matching(reading.id, query, seq).await?,
                None => self.rows_of_lines(reading.id, seq, reading.way, ROWS_AT_A_TIME).await?,
            };
            for (row_seq, json) in &rows {
                if lines.len() <= reading.limit {
                    lines.extend(
                        reading
                            .read(*row_seq, &from_json::<Vec<Line>>(json)?)
                            .into_iter()
                            .filter(|line| reading.wants(line)),
                    );
                }
                seq = *row_seq;
            }
            if rows.len() < ROWS_AT_A_TIME as usize || seq > reading.now.seq {
                break;
            }
        }
        let has_more = lines.len() > reading.limit;
        lines.truncate(reading.limit);
        if reading.way == Direction::Earlier {
            lines.reverse();
        }
        Ok(Page { lines, has_more })
    }

    /// The reader's lines up to event `last`, back as far as a silence of `gap` milliseconds. None has been undone.
    pub async fn night(&self, reading: Reading<'_>, last: i64, gap: i64) -> Stored<Vec<Line>> {
        let (mut seq, mut night) = (last.saturating_add(1), Vec::<Line>::new());
        'reading: loop {
            let rows = self.rows_of_lines(reading.id, seq, Direction::Earlier, ROWS_AT_A_TIME).await?;
            for (row_seq, json) in &rows {
                let stands = |line: &Line| {
                    line.wording_for(reading.reader).is_some()
                        && (line.is_lasting || !reading.now.campaign.is_undone(*row_seq))
                };
                for line in from_json::<Vec<Line>>(json)?.into_iter().rev().filter(stands) {
                    if night.len() >= reading.limit || night.last().is_some_and(|later| later.at - line.at >= gap) {
                        break 'reading;
                    }
                    night.push(line);
                }
                seq = *row_seq;
            }
            if rows.is_empty() {
                break;
            }
        }
        night.reverse();
        Ok(night)
    }
}
