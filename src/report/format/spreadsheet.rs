//! Tables for spreadsheets: CSV as it reads, and XLSX with real numbers.

use rust_xlsxwriter::{
    DocProperties, ExcelDateTime, Format, FormatAlign, FormatBorder, Workbook, Worksheet, XlsxError,
};

use super::sheet::{BYTE_ORDER_MARK, CsvStyle, Field, Sheet};
use crate::report::number::precise;
use crate::report::table::Entry;
use crate::report::{Shown, Table};
use crate::rules::Unit;
use crate::words::grouped;

/// A table keeps its labels as text, so a swept value or a goal, such as `0.5`, `1,000` or `>=99.5%`, is told by its look.
fn label(text: &str) -> Field<'_> {
    let number = text.trim_start_matches(['<', '>', '=', '≤', '≥', '-', ' ']).trim_end_matches(['%', ' ']);
    let (whole, decimals) = number.split_once('.').unwrap_or((number, "0"));
    let digits = whole.replace(',', "");
    let are_digits = digits.chars().chain(decimals.chars()).all(|character| character.is_ascii_digit());
    let is_number = are_digits && !decimals.is_empty() && (whole == digits || whole == grouped(&digits));
    if is_number { Field::Number(text) } else { Field::Text(text) }
}

/// A signed change such as `+3.2 points` would be taken for a formula, and the guard would spoil its look.
fn without_formula_sign(entry: &Entry) -> String {
    match entry {
        Entry::Number(shown) if shown.text.parse::<f64>().is_err() && shown.text.starts_with(['+', '-']) => {
            shown.text.replacen('-', "−", 1).trim_start_matches('+').to_owned()
        }
        _ => entry.text().to_owned(),
    }
}

/// The grid comes first, so that it starts in the first cell; the title and notes follow a blank row. A table is for
/// people, so it has the byte-order mark in every style.
pub fn csv(table: &Table, style: CsvStyle) -> Vec<u8> {
    let (mut sheet, header) = (Sheet::after(BYTE_ORDER_MARK.to_vec(), style), table.flat_header());
    sheet.row(header.iter().map(|heading| label(heading)));
    for row in &table.rows {
        let texts: Vec<_> = row.entries.iter().map(without_formula_sign).collect();
        let mut fields: Vec<_> = row.labels.iter().map(|text| label(text)).collect();
        for (entry, text) in row.entries.iter().zip(&texts) {
            fields.push(if entry.figure().is_some() { Field::Number(text) } else { Field::Text(text) });
        }
        sheet.row(fields);
    }
    for line in ["", &table.title].into_iter().chain(table.notes.iter().map(String::as_str)) {
        let mut fields = vec![Field::Text(""); header.len()];
        fields[0] = Field::Text(line);
        sheet.row(fields);
    }
    sheet.into_bytes()
}

/// A format that shows the number as the other formats do.
fn number_format(Shown { figure, text, places }: &Shown) -> String {
    let is_plain = text.chars().all(|c| c.is_ascii_digit() || "-.,%*".contains(c));
    if !is_plain {
        return format!("\"{text}\";\"{text}\"");
    }
    let decimals = if *places == 0 { String::new() } else { format!(".{}", "0".repeat(*places)) };
    let number = if figure.unit == Unit::YesNo { format!("0{decimals}%") } else { format!("#,##0{decimals}") };
    if figure.is_simulated() { number + "\"*\"" } else { number }
}

fn fill(sheet: &mut Worksheet, table: &Table) -> Result<(), XlsxError> {
    let (bold, right, stubs) =
        (Format::new().set_bold(), Format::new().set_align(FormatAlign::Right), table.stubs.len());
    let column_at = |index: usize| u16::try_from(index).map_err(|_| XlsxError::RowColumnLimitError);
    let write_label = |sheet: &mut Worksheet, row, column, text: &str, format: &Format| match text
        .parse::<f64>()
        .ok()
        .filter(|&number| number.is_finite() && precise(number) == text)
    {
        Some(number) => sheet.write_number_with_format(row, column, number, format).map(drop),
        None => sheet.write_string_with_format(row, column, text, format).map(drop),
    };
    sheet.write_string_with_format(0, 0, &table.title, &bold)?;
    sheet.write_string_with_format(1, column_at(stubs)?, table.span.as_deref().unwrap_or(""), &bold)?;
    for (index, heading) in table.stubs.iter().chain(&table.columns).enumerate() {
        let side = if index < stubs { FormatAlign::Left } else { FormatAlign::Right };
        let format = bold.clone().set_border_bottom(FormatBorder::Thin).set_align(side).set_text_wrap();
        write_label(sheet, 2, column_at(index)?, heading, &format)?;
        let text = |row: &'_ crate::report::table::Row| {
            row.labels.get(index).map_or_else(|| row.entries[index - stubs].text().len(), String::len)
        };
        sheet.set_column_width(
            column_at(index)?,
            table.rows.iter().map(text).fold(heading.len().min(20), usize::max).min(60) as f64 + 3.0,
        )?;
    }
    for (row, line) in table.rows.iter().zip(3..) {
        for (index, label) in row.labels.iter().enumerate() {
            write_label(sheet, line, column_at(index)?, label, &Format::new().set_align(FormatAlign::Left))?;
        }
        for (entry, index) in row.entries.iter().zip(stubs..) {
            match entry {
                Entry::Number(shown) => {
                    let value = precise(shown.figure.value).parse().unwrap_or(shown.figure.value);
                    sheet.write_number_with_format(
                        line,
                        column_at(index)?,
                        value,
                        &Format::new().set_num_format(number_format(shown)),
                    )?
                }
                Entry::Text(text) => sheet.write_string(line, column_at(index)?, text)?,
                Entry::Dash => sheet.write_string_with_format(line, column_at(index)?, entry.text(), &right)?,
            };
        }
    }
    for (note, line) in table.notes.iter().zip(table.rows.len() as u32 + 4..) {
        sheet.write_string(line, 0, note)?;
    }
    sheet.set_freeze_panes(3, column_at(stubs)?).map(drop)
}

pub fn xlsx(table: &Table) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    // A fixed date keeps the bytes the same from run to run.
    workbook.set_properties(
        &DocProperties::new().set_title(&table.title).set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?),
    );
    fill(workbook.add_worksheet(), table)?;
    workbook.save_to_buffer()
}
