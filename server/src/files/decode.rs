//! Reading a picture as an image viewer would, within limits.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};
use rules_core::Refusal;

pub const BYTE_LIMIT: usize = 100 << 20;
const PIXEL_LIMIT: u64 = 260_000_000;

/// By its first bytes, whatever it is called.
pub fn is_picture(file: &[u8]) -> bool {
    matches!(image::guess_format(file), Ok(ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP))
}

pub fn decode(file: &[u8]) -> Result<DynamicImage, Refusal> {
    if file.len() > BYTE_LIMIT {
        return Err(Refusal::Invalid(format!("A picture can be at most {} MB.", BYTE_LIMIT >> 20)));
    }
    let format = image::guess_format(file).ok().filter(|_| is_picture(file));
    let format = format.ok_or_else(|| Refusal::invalid("That is not a PNG, JPEG or WebP picture."))?;
    // The JPEG decoder fills in whatever is missing, so half a file would pass as a half-grey map.
    if format == ImageFormat::Jpeg && !has_an_end(file) {
        return Err(Refusal::invalid("That picture is damaged: it is cut off before its end."));
    }
    let damaged =
        |fault: ImageError| Refusal::Invalid(format!("That picture is damaged: {}", fault.to_string().trim()));
    let mut reader = ImageReader::with_format(Cursor::new(file), format);
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(PIXEL_LIMIT * 4);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(damaged)?;

    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > PIXEL_LIMIT || decoder.total_bytes() > PIXEL_LIMIT * 4 {
        return Err(Refusal::Invalid(format!(
            "That picture is {width} by {height}. The limit is 260 megapixels, or half that at 16 bits a colour."
        )));
    }
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    Ok(image)
}

/// Whether a JPEG's end marker comes after its headers, which may hold a thumbnail with an end of its own.
fn has_an_end(jpeg: &[u8]) -> bool {
    let mut rest = &jpeg[2..];
    while let [0xff, 0xe0..=0xef, high, low, ..] = rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([*high, *low]))..).unwrap_or_default();
    }
    rest.windows(2).rev().any(|pair| pair == [0xff, 0xd9])
}
