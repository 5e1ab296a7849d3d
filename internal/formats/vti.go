package formats

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"html"
	"io"

	"fieldlab/sim/field"
)

const vtiStart = `<?xml version="1.0"?>
<VTKFile type="ImageData" version="1.0" byte_order="LittleEndian" header_type="UInt64">
  <ImageData WholeExtent="%[1]s" Origin="%[2]s" Spacing="%[3]s">
    <Piece Extent="%[1]s">
      <PointData Scalars="%[4]s">
        <DataArray type="Float%[5]d" Name="%[4]s" format="binary">
`

const vtiEnd = `
        </DataArray>
      </PointData>
    </Piece>
  </ImageData>
</VTKFile>
`

func writeVTI(w io.Writer, f *field.Field) error {
	extent := fmt.Sprintf("0 %d 0 %d 0 0", f.X.N-1, f.Y.N-1)
	origin := fmt.Sprint(f.X.Origin, f.Y.Origin, 0)
	spacing := fmt.Sprint(f.X.Step, f.Y.Step, f.X.Step)
	bits := 8 * f.Precision.Bytes()
	if _, err := fmt.Fprintf(w, vtiStart, extent, origin, spacing, html.EscapeString(f.Name), bits); err != nil {
		return err
	}
	data := base64.NewEncoder(base64.StdEncoding, w)
	length := uint64(f.Len() * f.Precision.Bytes())
	if err := binary.Write(data, binary.LittleEndian, length); err != nil {
		return err
	}
	if err := writeBinary(data, f.Values, f.Precision); err != nil {
		return err
	}
	if err := data.Close(); err != nil {
		return err
	}
	_, err := io.WriteString(w, vtiEnd)
	return err
}
