//! Pages of the log, filtered for their reader before they are counted.

use rules_core::Member;
use rules_core::ids::LineId;
use rules_core::log::{Line, LineView};
use sqlx::query_as;
use uuid::Uuid;

use super::{Store, Stored, from_json};
use crate::room::receipt_of_line;

const ROWS_AT_A_TIME: i64 = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Later,
    Earlier,
}

pub struct Page {
    /// Oldest first.
    pub lines: Vec<LineView>,
    /// Whether there are more, the way that it was read.
    pub has_more: bool,
}

impl Store {
    /// The lines on one side of `from`. None if the reader knows of no such line.
    pub async fn log_from(
        &self,
        campaign: Uuid,
        reader: Member,
        from: LineId,
        way: Direction,
        limit: usize,
    ) -> Stored<Option<Page>> {
        let Some(event) = self.receipt(campaign, receipt_of_line(from)).await? else { return Ok(None) };
        let mut lines = readable(&event.lines, reader, way);
        let Some(place) = lines.iter().position(|line| line.id == from) else { return Ok(None) };
        lines.drain(..=place);
        self.log(campaign, reader, event.seq, way, limit, lines).await.map(Some)
    }

    /// Adds to `lines` those of the events beyond `seq`, up to `limit`.
    pub async fn log(
        &self,
        campaign: Uuid,
        reader: Member,
        mut seq: i64,
        way: Direction,
        limit: usize,
        mut lines: Vec<LineView>,
    ) -> Stored<Page> {
        let sql = match way {
            Direction::Later => {
                "SELECT seq, lines FROM events WHERE campaign = $1 AND seq > $2 AND lines IS NOT NULL ORDER BY seq LIMIT $3"
            }
            Direction::Earlier => {
                "SELECT seq, lines FROM events WHERE campaign = $1 AND seq < $2 AND lines IS NOT NULL ORDER BY seq DESC LIMIT $3"
            }
        };
        while lines.len() <= limit {
            let rows: Vec<(i64, String)> = on_pool!(self, pool => query_as(sql).bind(campaign).bind(seq).bind(ROWS_AT_A_TIME).fetch_all(pool).await)?;
            for (row_seq, json) in &rows {
                if lines.len() <= limit {
                    lines.extend(readable(&from_json::<Vec<Line>>(json)?, reader, way));
                }
                seq = *row_seq;
            }
            if rows.len() < ROWS_AT_A_TIME as usize {
                break;
            }
        }
        let has_more = lines.len() > limit;
        lines.truncate(limit);
        if way == Direction::Earlier {
            lines.reverse();
        }
        Ok(Page { lines, has_more })
    }
}

fn readable(lines: &[Line], reader: Member, way: Direction) -> Vec<LineView> {
    let mut read: Vec<_> = lines.iter().filter_map(|line| line.read_by(reader)).collect();
    if way == Direction::Earlier {
        read.reverse();
    }
    read
}
