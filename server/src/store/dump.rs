//! Every table as rows of JSON, and back, on either database. It asks the database what its tables are, so it can also
//! read one from before a migration.

use anyhow::{Context, Result, ensure};
use futures_util::TryStreamExt;
use serde_json::{Map, Value};
use sqlx::{AssertSqlSafe, QueryBuilder, Row, query, query_as, query_scalar};
use uuid::Uuid;

use super::{MIGRATIONS, Store, Stored};

const BATCH: usize = 500;

pub struct Table {
    pub name: String,
    /// Each with its type, in small letters.
    columns: Vec<(String, String)>,
}

impl Store {
    /// The last migration that has run, or 0.
    pub async fn schema(&self) -> Stored<i64> {
        if !self.columns().await?.iter().any(|(table, ..)| table == "_sqlx_migrations") {
            return Ok(0);
        }
        on_pool!(self, pool => query_scalar("SELECT COALESCE(MAX(version), 0) FROM _sqlx_migrations").fetch_one(pool).await)
    }

    pub fn latest_schema() -> i64 {
        MIGRATIONS.iter().map(|migration| migration.version).max().unwrap_or(0)
    }

    async fn columns(&self) -> Stored<Vec<(String, String, String)>> {
        let sql = match self {
            Self::Postgres(_) => {
                "SELECT table_name::text, column_name::text, data_type::text FROM information_schema.columns WHERE table_schema = current_schema()"
            }
            Self::Sqlite(_) => {
                "SELECT t.name, c.name, lower(c.type) FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
            }
        };
        on_pool!(self, pool => query_as(sql).fetch_all(pool).await)
    }

    /// All but the caches. Those that others refer to come first.
    pub async fn tables(&self) -> Stored<Vec<Table>> {
        let mut tables: Vec<Table> = Vec::new();
        let is_kept =
            |name: &str| !["_sqlx", "sqlite_", "search", "snapshots"].iter().any(|prefix| name.starts_with(prefix));
        for (name, column, kind) in self.columns().await?.into_iter().filter(|(name, ..)| is_kept(name)) {
            match tables.iter_mut().find(|table| table.name == name) {
                Some(table) => table.columns.push((column, kind)),
                None => tables.push(Table { name, columns: vec![(column, kind)] }),
            }
        }
        tables.sort_by_key(|table| (!["accounts", "campaigns"].contains(&&*table.name), table.name.clone()));
        Ok(tables)
    }

    /// All as of one instant, while play goes on. `write` is given each table with no row, and then with each row.
    pub async fn dump(&self, mut write: impl FnMut(&Table, Option<Map<String, Value>>) -> Result<()>) -> Result<()> {
        let tables = self.tables().await?;
        let begin =
            if matches!(self, Self::Postgres(_)) { "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" } else { "BEGIN" };
        on_pool!(self, pool => {
            let mut instant = pool.begin_with(begin).await?;
            for table in &tables {
                write(table, None)?;
                let mut rows = query(AssertSqlSafe(format!("SELECT * FROM \"{}\"", table.name))).fetch(&mut *instant);
                while let Some(row) = rows.try_next().await? {
                    let cell = |(name, kind): &(String, String)| {
                        let value: Value = match &**kind {
                            "uuid" => row.try_get::<Option<Uuid>, _>(&**name)?.map(|id| id.to_string()).into(),
                            "bigint" => row.try_get::<Option<i64>, _>(&**name)?.into(),
                            "boolean" => row.try_get::<Option<bool>, _>(&**name)?.into(),
                            "bytea" => row.try_get::<Option<Vec<u8>>, _>(&**name)?.map(hex::encode).into(),
                            _ => row.try_get::<Option<String>, _>(&**name)?.into(),
                        };
                        Stored::Ok((name.clone(), value))
                    };
                    write(table, Some(table.columns.iter().map(cell).collect::<Stored<_>>()?))?;
                }
            }
        });
        Ok(())
    }

    /// All or none. `read` gives a table's next rows, up to so many, and none at its end.
    pub async fn fill(&self, mut read: impl FnMut(&Table, usize) -> Result<Vec<Map<String, Value>>>) -> Result<()> {
        let tables = self.tables().await?;
        on_pool!(self, pool => {
            let mut all = pool.begin().await?;
            for table in &tables {
                let names: Vec<_> = table.columns.iter().map(|(name, _)| format!("\"{name}\"")).collect();
                while let rows @ [_, ..] = &read(table, BATCH)?[..] {
                    let is_whole = |row: &Map<String, Value>| row.len() == names.len() && table.columns.iter().all(|(name, _)| row.contains_key(name));
                    ensure!(rows.iter().all(is_whole), "a row of {} doesn't have that table's columns", table.name);
                    let mut insert = QueryBuilder::new(format!("INSERT INTO \"{}\" ({}) ", table.name, names.join(", ")));
                    insert.push_values(rows, |mut values, row| {
                        for (cell, kind) in table.columns.iter().map(|(name, kind)| (&row[name], kind)) {
                            match &**kind {
                                "uuid" => values.push_bind(cell.as_str().and_then(|id| id.parse::<Uuid>().ok())),
                                "bigint" => values.push_bind(cell.as_i64()),
                                "boolean" => values.push_bind(cell.as_bool()),
                                "bytea" => values.push_bind(cell.as_str().and_then(|bytes| hex::decode(bytes).ok())),
                                _ => values.push_bind(cell.as_str().map(String::from)),
                            };
                        }
                    });
                    insert.build().persistent(false).execute(&mut *all).await.with_context(|| format!("can't fill the table {}", table.name))?;
                }
            }
            Ok(all.commit().await?)
        })
    }
}
